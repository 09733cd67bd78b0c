import { assertEquals } from "@std/assert";
import { generatedFiles } from "../../scripts/tasks/generate.ts";
import { dirname, join } from "../../src/platform/path.ts";
import { assertHolds } from "../support/assertions.ts";
import { ROOT, runProcess } from "../support/lab.ts";
import { labTestWith, POSIX } from "../support/programs.ts";

const PLUGIN = join(ROOT, "plugins", "rouse");

Deno.test("the generated files are current", async () => {
  for (const [path, text] of Object.entries(await generatedFiles())) {
    assertEquals(Deno.readTextFileSync(join(ROOT, path)) === text, true, `Run ./scripts/generate for ${path}`);
  }
});

for (const host of ["claude-code", "codex"]) {
  labTestWith(
    POSIX,
    `${host}: the plugin says once that rouse is missing, and once that the project is not registered`,
    async (lab) => {
      const [{ command }] = lab.json(join(PLUGIN, "hooks", `${host}.json`)).hooks.SessionStart[0].hooks;
      const start = async (PATH) => {
        const env = { ...lab.env, PATH, CLAUDE_PLUGIN_ROOT: PLUGIN, CLAUDE_PLUGIN_DATA: lab.path("plugin data") };
        const payload = {
          hook_event_name: "SessionStart",
          source: "startup",
          session_id: crypto.randomUUID(),
          cwd: lab.project,
        };
        const done = await runProcess(["/bin/sh", "-c", command], {
          cwd: lab.project,
          env,
          stdin: JSON.stringify(payload),
        });
        assertEquals([done.code, done.stderr], [0, ""]);
        return JSON.parse(done.stdout || "{}").systemMessage;
      };
      const withRouse = `${dirname(lab.binary)}:${lab.env.PATH}`;
      assertHolds(await start(lab.env.PATH), "on your PATH");
      assertHolds(await start(withRouse), "rouse install");
      assertEquals([await start(lab.env.PATH), await start(withRouse)], [undefined, undefined]);
    },
  );
}
