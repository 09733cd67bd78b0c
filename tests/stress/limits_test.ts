// The limits of docs/limits.md on size and nesting. Those on a payload's size and on the rail are tested beside them.
import { assertEquals } from "@std/assert";
import { LINE_LIMIT } from "../../src/platform/lines.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { labTest } from "../support/lab.ts";
import { hook, RULE, runUnder, start, working } from "./support.ts";
import { labTestWith, success } from "../support/programs.ts";

const nested = (depth) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;

labTest("a transcript line over the limit is skipped, and the lines around it are kept", async (lab) => {
  await lab.install("claude-code");
  const conversation = working(lab);
  conversation.message("user", [{ text: "Never touch the ledger." }, ...Array(LINE_LIMIT / 4).fill("ab")]);
  conversation.edited("src/after.ts");
  const told = await start(conversation, "compact");
  assertHolds(told, "invoice numbering", "after.ts");
  assertLacks(told, "ledger");
});

labTest("a payload or a transcript line nested 100,000 deep costs nothing else", async (lab) => {
  await lab.install("claude-code");
  const conversation = working(lab);
  const deepen = (value) => JSON.stringify(value).replace('"DEEP"', nested(100_000));
  const call = { type: "tool_use", id: "deep", name: "Bash", input: { command: "ls", extra: "DEEP" } };
  const line = deepen({ type: "assistant", message: { role: "assistant", content: [call] } });
  Deno.writeTextFileSync(conversation.transcript, `${line}\n`, { append: true });
  conversation.edited("src/after.ts");
  const stdin = deepen(conversation.payload("SessionStart", { source: "compact", extra: "DEEP" }));
  const { code, stdout } = await lab.rouse(["hook", "claude-code"], { stdin });
  assertEquals(code, 0);
  assertHolds(stdout, RULE, "invoice numbering", "after.ts");
  assertEquals(lab.errors(), "");
});

for (
  const [path, text, args, cause] of [
    [".rouse/config.jsonc", `${" ".repeat(4 << 20)}{}`, ["rules"], "over the limit"],
    [".rouse/config.jsonc", `// Deep.\n${nested(201)}`, ["rules"], "200 levels"],
    [".rouse/context.json", `${" ".repeat(1 << 20)}{}`, ["wake"], "over the limit"],
    [".claude/settings.json", `${" ".repeat(16 << 20)}{}`, ["install", "claude-code"], "over the limit"],
    [".claude/settings.json", nested(100_000), ["install", "claude-code"], "200 levels"],
    ["project/AGENTS.md", "x".repeat(65_537), ["rules"], "maxBytes"],
  ]
) {
  labTest(`${path} beyond its limit is refused by name and left as it is (${cause})`, async (lab) => {
    await lab.install("claude-code");
    lab.write(path, text);
    const { stdout, stderr } = await lab.rouse(args);
    assertHolds(stdout + stderr, path.split("/")[1], cause);
    assertEquals(lab.read(path) === text, true);
  });
}

// At these sizes a pattern that is quadratic takes minutes.
const RUNS = [" ", "\n", "a", "/", ".", "-", "`", "[", "<", "*", '"', "\\", "1", "a ", "(", "#", "<<", "password "];
const hostile = (run, size) => `a${run.repeat(size / run.length)}!`;

labTestWith(
  success(["timeout", "60", "true"]),
  "long runs of one character, wherever text enters, are got through",
  async (lab) => {
    runUnder(lab, ["timeout", "60"]);
    lab.write(".claude/settings.json", `{${"\n".repeat(500_000)}}`);
    await lab.install("claude-code");
    const conversation = working(lab);
    for (const text of RUNS.map((run) => hostile(run, 200_000))) {
      conversation.message("user", text);
      conversation.ran(text, text, 1);
      await conversation.say(text);
      await hook(conversation, "PreToolUse", { tool_name: "Bash", tool_input: { command: `git ${text}` } });
    }
    await hook(conversation, "UserPromptSubmit", { prompt: RUNS.map((run) => hostile(run, 200_000)).join("") });
    assertHolds(await start(conversation, "compact"), RULE);
    assertEquals((await lab.rouse(["reentry"])).code, 0);
    assertEquals(lab.errors(), "");
  },
);
