import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { runChecks } from "../../../src/reflexes/wake/preflight.ts";
import { Conversation } from "../../support/conversation.ts";
import { eventually, hookTest, labTest, runProcess } from "../../support/lab.ts";
import { labTestWith, program } from "../../support/programs.ts";
import { secret } from "../../support/secrets.ts";
import { assertLacks, checks, GATE, script, workspace } from "../../support/waking.ts";

const GATE_LINE = /⚠️ gate: sh -c .* exited 3 — Tracker is down/;

labTest("all checks run, in order, and each failure has its line; a BLOCK exits 1 and is never Ready", async (lab) => {
  checks(
    lab,
    script("first", `echo 1 >> ~/order; printf '\\n\\033[31mNo key\\nmore\\n' >&2; exit 2`, { required: true }),
    { name: "absent", command: "no-such-program", args: [secret("github")] },
    { name: "slow", command: "sleep", args: ["30"], timeout_seconds: 0.1 },
    script("last", "echo 2 >> ~/order; echo fine"),
  );
  const { code, stdout } = await lab.rouse(["wake"]);
  assertEquals([code, lab.read("order")], [1, "1\n2\n"]);
  assertStringIncludes(stdout, "Tier 1.5 (hooks): BLOCKED, 1/4 passed, 2 WARN — fine\n");
  assertMatch(stdout, /\n {2}⚠️ first: sh -c .* exited 2 — No key\n/);
  assertEquals(stdout.split("\n").slice(-5), [
    "  ⚠ WARN absent: no-such-program [redacted] exited 127 — command not found",
    "  ⚠ WARN slow: sleep 30 exited 124 — timed out after 0.1 s",
    "",
    "Fix what the required check reports: first.",
    "",
  ]);
});

hookTest("a check gets its arguments as they are, and the user's environment with nothing added", async (lab) => {
  await lab.install("codex");
  checks(lab, { name: "words", command: "echo", args: ["$HOME", "a;b", "*"] }, { name: "env", command: "env" });
  const payload = new Conversation(lab, "codex").payload("UserPromptSubmit", { prompt: "waky waky" });
  const { stdout } = await lab.rouse(["hook", "codex"], { stdin: JSON.stringify(payload) });
  const context = JSON.parse(stdout).hookSpecificOutput.additionalContext;
  assertStringIncludes(context, "PASSED 2/2 — $HOME a;b *");
  assertEquals(context.match(/^\w+(?==)/gm).sort(), Object.keys(lab.env).sort());
});

labTest("a flood of output is bounded, and a child that keeps the pipes is not waited for", async (lab) => {
  await lab.install("claude-code");
  checks(
    lab,
    script("flood", "yes line | head -c 3000000"),
    script("parent", "(while test -d ~; do sleep 0.2; done) & echo STARTED"),
  );
  const { context } = await new Conversation(lab, "claude-code").user("waky waky");
  assertMatch(context, /PASSED 2\/2[^]*the rest of this output was cut[^]*STARTED/);
});

labTestWith(
  program("ps"),
  "a check that times out takes its children with it, and no other check's",
  async (lab, ps) => {
    const lingers = (name) => `sh -c 'echo $$ > ~/${name}; while test -d ~; do sleep 0.2; done'`;
    checks(
      lab,
      script("server", `${lingers("kept")} &`),
      script("stuck", `(${lingers("stuck")}; touch ~/went-on) | cat; touch ~/went-on`, { timeout_seconds: 3 }),
    );
    assertStringIncludes((await lab.rouse(["wake"])).stdout, "timed out after 3 s");
    const isRunning = async (name) =>
      /^[^Z\s]/.test((await runProcess([ps, "-o", "stat=", "-p", lab.read(name).trim()], { env: lab.env })).stdout);
    await eventually(async () => !await isRunning("stuck"), "the check's child to end");
    assertEquals([await isRunning("kept"), lab.exists("went-on")], [true, false]);
  },
);

Deno.test("a check that would use up the deadline is cut short, so that the later ones still run", async () => {
  const check = (command, ...args) => ({ name: command, command, args, required: false, timeoutSeconds: 600 });
  const results = await runChecks([check("sleep", "600"), check("true")], 2_200);
  assertEquals(results.map(({ code }) => code), [124, 0]);
});

labTest("a malformed check is reported by line and field and never run, while the others are", async (lab) => {
  lab.write(
    ".codialectic/hooks/session_start.json",
    `{"hooks": [
  {"name": "args", "command": "touch", "args": "${lab.path("ran")}"},
  {"name": "comma", "command": "touch", "args": ["${lab.path("ran")}" "-c"]},
  {"name": "empty", "required": true},
  7,
  {"name": "sound", "command": "echo", "args": ["fine"], "timeout_seconds": "5"}, // Still runs.
]}`,
  );
  const { code, stdout } = await lab.rouse(["wake"]);
  assertEquals([code, lab.exists("ran")], [1, false]);
  for (
    const part of [
      /BLOCKED, 1\/4 passed, 2 WARN — fine/,
      /session_start\.json:2:\d+: "hooks\.0\.args" must be a list of strings/,
      /session_start\.json:3:\d+: comma expected at "hooks\.1\.args/,
      /session_start\.json:4:3: "hooks\.2" must be a check with a "command"/,
      /session_start\.json:5:3: "hooks\.3" must be an object/,
      /session_start\.json:6:\d+: "hooks\.4\.timeout_seconds" must be a number above 0/,
    ]
  ) assertMatch(stdout, part);
});

hookTest("a required check holds prompts and tools until it passes, and then the tiers arrive", async (lab) => {
  workspace(lab);
  checks(lab, GATE);
  await lab.install("codex");
  const talk = new Conversation(lab, "codex");
  const held = await talk.user("waky waky acme");
  assert(held.stopped);
  assertMatch(held.toUser, GATE_LINE);
  assertStringIncludes(held.toUser, "Constitution: loaded");
  assertLacks(held.toUser, "Ready");
  assertEquals((await talk.beforeShell("make")).verdict, "deny");
  assert((await talk.user("waky waky acme")).stopped);
  assertEquals(lab.read("runs"), "\n\n");

  lab.write("open", "");
  const lifted = await talk.user("Go on with the export.");
  assert(!lifted.stopped);
  assertMatch(lifted.context, /hold is lifted[^]*CONSTITUTION[^]*ACME/);
  assertEquals([(await talk.beforeShell("ls")).verdict, (await talk.user("Next.")).outputs], [undefined, []]);
  assertEquals([lab.read("runs"), lab.errors()], ["\n\n\n", ""]);
});

labTest(
  "a hold placed at start is waived by rouse unblock, and the phrase then wakes with the failure shown",
  async (lab) => {
    checks(lab, GATE);
    lab.configure({ wake: { onStart: true } });
    await lab.install("claude-code");
    const talk = new Conversation(lab, "claude-code");
    assertMatch((await talk.start()).toUser, GATE_LINE);
    assert((await talk.user("Go on.")).stopped);
    assert(!(await talk.user("rouse unblock")).stopped);
    const { stopped, context } = await talk.user("waky waky");
    assert(!stopped);
    assertMatch(context, GATE_LINE);
  },
);
