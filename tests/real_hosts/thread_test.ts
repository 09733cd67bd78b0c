import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { BOTH_HOSTS } from "../support/conversation.ts";
import { eventually } from "../support/lab.ts";
import { IMPORTER } from "../support/work.ts";
import { realHostTest } from "./support/hosts.ts";

realHostTest("claude-code: the first request after /clear holds the thread", async ({ lab, model, claude }) => {
  await lab.install("claude-code");
  const session = claude.session();
  model.script(claude.create(IMPORTER.file, "x"), { text: "Next I will store the row number beside each batch." });
  await session.prompt(`${IMPORTER.goal} ${IMPORTER.rule}`);
  await session.prompt("/clear");
  model.script();
  await session.prompt("go on");
  await session.close();
  assertHolds(model.turns[0].text, `Goal: ${IMPORTER.goal}`, IMPORTER.rule, IMPORTER.file, "store the row number");
  assertLacks(model.turns[0].text, "possibly still running");
  assertEquals(lab.errors(), "");
});

realHostTest(
  "Claude Code to Codex and back, with a note from Codex's sandbox",
  async ({ lab, model, claude, codex }) => {
    await lab.install();
    model.script(claude.create(IMPORTER.file, "x"));
    await claude.prompt(`${IMPORTER.goal} ${IMPORTER.rule}`);

    // Without this the lab's home, which is in the temporary folder, would be writable from the sandbox.
    codex.configure({ extra: "sandbox_workspace_write = { exclude_slash_tmp = true, exclude_tmpdir_env_var = true }" });
    model.script(
      codex.create("src/checkpoint.ts", "x"),
      codex.shell(`'${lab.binary}' note decision 'Batches hold 500 rows'`),
      () => {
        assertLacks(lab.stored(), "Batches hold");
        return { text: "ok" };
      },
    );
    await codex.prompt("continue");
    assertHolds(model.turns[0].text, "Earlier work here (Claude Code", IMPORTER.rule);

    model.script();
    await claude.prompt("continue");
    assertHolds(
      model.turns[0].text,
      "Earlier work here (Codex",
      `Goal: ${IMPORTER.goal}`,
      IMPORTER.rule,
      "src/checkpoint.ts",
      "decision: Batches hold 500 rows",
    );
    assertEquals(lab.errors(), "");
  },
);

realHostTest(
  "claude-code: after kill -9 in mid-turn the next conversation has that turn",
  async ({ lab, model, claude }) => {
    await lab.install("claude-code");
    const session = claude.session();
    model.script(claude.create(IMPORTER.file, "x"), async () => {
      await eventually(
        () => Object.values(lab.files(".claude/projects")).join().includes("tool_result"),
        "the transcript",
      );
      session.child.kill("SIGKILL");
      return { text: "never read" };
    });
    await session.prompt(IMPORTER.goal).catch(() => {});
    model.script();
    await claude.prompt("go on");
    assertHolds(model.turns[0].text, "possibly still running", `Goal: ${IMPORTER.goal}`, IMPORTER.file);
  },
);

for (const name of BOTH_HOSTS) {
  realHostTest(
    `${name}: a headless run, which does not wait for the reply hook, still saves and logs its reply once`,
    async ({ lab, model, hosts }) => {
      lab.write(".rouse/soul/core.md", "Be direct.\n");
      await lab.install(name);
      for (const text of ["The first of two replies.", "The second of two replies."]) {
        model.script({ text });
        await hosts[name].prompt(IMPORTER.goal);
        assertHolds(Object.values(lab.files(".rouse/state/threads")).join(), text);
        assertEquals(lab.read(".rouse/state/logs/voice.jsonl").split(text).length, 2);
      }
    },
  );
}
