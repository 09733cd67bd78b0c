import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { IMPORTER, THEME } from "../support/work.ts";
import { realHostTest } from "./support/hosts.ts";

const FORKS = {
  "claude-code": (id) => ["--resume", id, "--fork-session"],
  "codex": (id) => ["fork", id],
};

for (const [name, compacts] of [["claude-code", false], ["claude-code", true], ["codex", false]]) {
  realHostTest(
    `${name}: a fork of a forgotten conversation${compacts ? " that was compacted" : ""} stores only its own words`,
    async ({ lab, model, hosts }) => {
      const host = hosts[name];
      await lab.install(name);
      model.script(host.create(IMPORTER.file, "x"), { text: "The importer keeps a checkpoint now." });
      await host.prompt(`${IMPORTER.goal} ${IMPORTER.rule}`);
      const [{ id }] = JSON.parse((await lab.rouse(["sessions", "--json"])).stdout);
      if (compacts) {
        model.script({ text: "<summary>The importer keeps a checkpoint.</summary>" });
        await host.prompt("/compact", "--resume", id);
      }
      assertHolds(lab.stored(), "importer");
      await lab.rouse(["forget", id]);

      model.script(host.create(THEME.file, "x"));
      await host.prompt(THEME.goal, ...FORKS[name](id));
      const known = lab.stored() + (await lab.rouse(["reentry", "--depth", "full"])).stdout;
      assertHolds(known, "colour theme");
      assertLacks(known, "importer", "source database");
      assertEquals(lab.errors(), "");
    },
  );
}
