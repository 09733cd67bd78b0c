import { copySync } from "@std/fs/copy";
import { assertEquals } from "@std/assert";
import { dirname, join } from "../../src/platform/path.ts";
import { BOTH_HOSTS } from "../support/conversation.ts";
import { ROOT } from "../support/lab.ts";
import { realHostTest } from "./support/hosts.ts";

const GOAL = "Move the invoice numbering to a database sequence, so that two workers never share a number.";

for (const name of BOTH_HOSTS) {
  realHostTest(
    `${name}: the plugin survives a compaction, alone and beside installed entries`,
    async ({ lab, model, hosts }) => {
      const host = hosts[name];
      Deno.mkdirSync(lab.path("marketplace"));
      for (const folder of [".claude-plugin", "plugins"]) {
        copySync(join(ROOT, folder), lab.path(`marketplace/${folder}`));
      }
      host.env.PATH = `${dirname(lab.binary)}:${host.env.PATH}`;
      await host.run([host.program, "plugin", "marketplace", "add", lab.path("marketplace")]);
      await host.run([host.program, "plugin", name === "codex" ? "add" : "install", "rouse@rouse"]);
      lab.configure({ projects: { project: { root: lab.project } } });

      for (const isInstalled of [false, true]) {
        if (isInstalled) {
          await lab.install(name);
        }
        model.script({ ...host.shell("echo working"), fill: true });
        await host.prompt(GOAL);
        const count = (part) => model.afterCompaction.text.split(part).length - 1;
        assertEquals([`Source: ${lab.project}/AGENTS.md`, `Goal: ${GOAL}`].map(count), [1, 1]);
      }
      assertEquals(lab.errors(), "");
    },
  );
}
