import { assertEquals } from "@std/assert";
import { assertHolds } from "../support/assertions.ts";
import { hookTest, labTest } from "../support/lab.ts";

const compaction = (lab, extra = {}) =>
  JSON.stringify({ hook_event_name: "SessionStart", source: "compact", session_id: "s", cwd: lab.project, ...extra });
const hookArguments = (lab) => ["hook", "--project", lab.project];

/** Sends the pieces with pauses and never closes standard input. */
async function withOpenInput(lab, pieces) {
  const [program, ...args] = [...lab.hookCommand, ...hookArguments(lab)];
  const child = new Deno.Command(program, {
    args,
    env: lab.env,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const writer = child.stdin.getWriter();
  for (const piece of pieces) {
    await writer.write(piece);
    await new Promise((done) => setTimeout(done, 60));
  }
  const { code, stdout } = await child.output();
  return { code, stdout: new TextDecoder().decode(stdout) };
}

hookTest(
  "a payload with a BOM, in pieces that split a character, on an input that stays open, is answered",
  async (lab) => {
    const bytes = new TextEncoder().encode(`\ufeff${compaction(lab, { nested: { text: "é}" } })}`);
    const cuts = [0, 2, 40, bytes.length - 5, bytes.length - 3, bytes.length - 1, bytes.length];
    const { code, stdout } = await withOpenInput(lab, cuts.slice(1).map((end, index) => bytes.slice(cuts[index], end)));
    assertEquals(code, 0);
    assertHolds(JSON.parse(stdout).hookSpecificOutput.additionalContext, "Keep commits small.");
  },
);

hookTest("an input that stays open and silent ends in exit 0", async (lab) => {
  assertEquals(await withOpenInput(lab, []), { code: 0, stdout: "" });
});

hookTest("empty input and garbage print nothing and exit 0; garbage is logged", async (lab) => {
  const garbage = [
    "",
    "not json",
    "[1]",
    "null",
    '{"hook_event_name":',
    "{}",
    '{"hook_event_name":"Nope"}',
    new Uint8Array([255, 0, 125]),
  ];
  for (const stdin of garbage) {
    assertEquals(await lab.rouse(hookArguments(lab), { stdin }), { code: 0, stdout: "", stderr: "" });
  }
  assertHolds(lab.errors(), "is not one JSON object", "does not tell its host");
});

labTest("a large payload is read whole, and one over the limit is refused in the log", async (lab) => {
  const answer = (size) => lab.rouse(hookArguments(lab), { stdin: compaction(lab, { padding: "}".repeat(size) }) });
  assertHolds((await answer(8 << 20)).stdout, "Keep commits small.");
  assertEquals(await answer(33 << 20), { code: 0, stdout: "", stderr: "" });
  assertHolds(lab.errors(), "over the limit of 33554432");
});

labTest("a mistyped entry never blocks the host", async (lab) => {
  const flag = await lab.rouse(["hook", "--projcet", lab.project], { stdin: compaction(lab) });
  assertEquals([flag.code, flag.stdout], [0, ""]);
  assertHolds(flag.stderr, "Did you mean --project?");
  assertEquals((await lab.rouse(["hook", "nohost"], { stdin: compaction(lab) })).code, 0);
  assertHolds(lab.errors(), 'Unknown host \\"nohost\\"');
});

labTest("ROUSE_OFF silences a hook; with no environment at all it still answers", async (lab) => {
  const stdin = compaction(lab);
  assertEquals((await lab.rouse(hookArguments(lab), { stdin, env: { ROUSE_OFF: "1" } })).stdout, "");
  lab.env = {};
  assertHolds(
    (await lab.rouse([...hookArguments(lab), "--home", lab.path("elsewhere")], { stdin })).stdout,
    "Keep commits small.",
  );
  assertHolds((await lab.rouse(hookArguments(lab), { stdin })).stdout, "Keep commits small.");
});
