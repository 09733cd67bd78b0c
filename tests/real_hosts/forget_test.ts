import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { IMPORTER, THEME } from "../support/work.ts";
import { realHostTest, RUNS_ALL } from "./support/hosts.ts";

const FORKS = {
  "claude-code": (id) => ["--resume", id, "--fork-session"],
  "codex": (id) => ["fork", id],
};

const CASES = [["claude-code", "plain"], ["claude-code", "compacted"], ["codex", "plain"]];
if (RUNS_ALL) CASES.push(["claude-code", "compacted since"], ["claude-code", "bare tombstone"], ["codex", "legacy"]);

async function inLegacyThread({ lab, codex }, text) {
  await codex.trustHooks();
  const server = await codex.appServer();
  const { thread } = await server.call("thread/start", { cwd: lab.project, historyMode: "legacy" });
  await server.call("turn/start", { threadId: thread.id, input: [{ type: "text", text }] });
  await server.until(({ method }) => method === "turn/completed");
  await server.close();
}

for (const [name, kind] of CASES) {
  realHostTest(
    `${name}: a fork of a forgotten conversation (${kind}) stores only its own words`,
    async ({ lab, model, hosts, codex }) => {
      const host = hosts[name];
      await lab.install(name);
      model.script(host.create(IMPORTER.file, "x"), { text: "The importer keeps a checkpoint now." });
      const text = `${IMPORTER.goal} ${IMPORTER.rule}`;
      await (kind === "legacy" ? inLegacyThread({ lab, codex }, text) : host.prompt(text));
      const [{ id }] = JSON.parse((await lab.rouse(["sessions", "--json"])).stdout);
      if (kind === "compacted") await host.prompt("/compact", "--resume", id);
      assertHolds(lab.stored(), "importer");
      await lab.rouse(["forget", kind === "legacy" ? "--all" : id]);
      if (kind === "compacted since") await host.prompt("/compact", "--resume", id);
      if (kind === "bare tombstone") lab.remove(".rouse/state/forgotten/prompts");

      model.script(host.create(THEME.file, "x"));
      await host.prompt(THEME.goal, ...FORKS[name](id));
      await lab.rouse(["index"]);
      const known = lab.stored() + (await lab.rouse(["reentry", "--depth", "full"])).stdout;
      assertHolds(known, "colour theme");
      assertLacks(known, "importer", "source database", "Work is under way");
      assertEquals(lab.errors(), "");
    },
  );
}
