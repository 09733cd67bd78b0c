import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { isSameSubject } from "../../../src/reflexes/briefing/subject.ts";
import { Conversation } from "../../support/conversation.ts";
import { labTest, runProcess } from "../../support/lab.ts";
import { posixCommand } from "../../../src/platform/quote.ts";
import { secret } from "../../support/secrets.ts";
import { assertLacks, work } from "../../support/waking.ts";
import { labTestWith, success } from "../../support/programs.ts";

const MESSAGE = "Run the migration on staging next";

const start = async (lab, host = "codex", cwd = lab.project) =>
  (await new Conversation(lab, host, cwd).start()).context;
const pending = async (lab) =>
  JSON.parse((await lab.rouse(["handoff", "--list", "--json"])).stdout).map(({ text }) => text);

/** Runs the command with a copy of the config, in a home whose state cannot be written, even by root. */
function sandboxed(lab, ...args) {
  lab.write("sandbox/config.jsonc", lab.read(".rouse/config.jsonc"));
  lab.write("sandbox/state", "");
  return lab.rouse(["handoff", "--home", lab.path("sandbox"), ...args]);
}

labTest("a handoff outlasts its author and a side question, and is archived once the work is taken up", async (lab) => {
  await lab.install("codex");
  const author = await work(lab, "codex");
  await lab.rouse(["handoff", ...MESSAGE.split(" ")]);
  await author.user("Thanks, that is all for today.");
  await author.say("Goodbye.");
  await author.end();

  const aside = new Conversation(lab, "codex");
  assertStringIncludes((await aside.start()).context, MESSAGE);
  await aside.user("What time is it in Lisbon?");
  await aside.say("Noon.");
  await aside.end();

  assertStringIncludes(
    (await work(lab, "codex", "Apply the migration on staging.", "apply.sh")).opening.context,
    MESSAGE,
  );
  assertLacks(await start(lab), MESSAGE);
  assertStringIncludes(Object.values(lab.files(".rouse/state/archive/handoffs")).join(), MESSAGE);
  assertEquals(lab.errors(), "");
});

labTest("a handoff belongs to its worktree, and a resumed conversation is shown it once", async (lab) => {
  await lab.install("codex");
  lab.git(lab.project, "worktree", "add", "--quiet", lab.path("other"));
  const earlier = await work(lab, "codex");
  await lab.rouse(["handoff", MESSAGE]);
  assertLacks(await start(lab, "codex", lab.path("other")), MESSAGE);
  assertStringIncludes((await earlier.start("resume")).context, MESSAGE);
  assertLacks((await earlier.start("resume")).context, MESSAGE);
  assertEquals(await pending(lab), [MESSAGE]);
});

labTest(
  "standard input is decoded and redacted, a second handoff keeps the first, and --clear archives",
  async (lab) => {
    await lab.install("codex");
    await lab.rouse(["handoff"], { stdin: `\ufeffFirst\r\nuse \x1b[31m${secret("github")}\r\n` });
    await lab.rouse(["handoff", "Second"]);
    assertEquals(await pending(lab), ["First\nuse [redacted]", "Second"]);
    assertLacks(lab.stored(), secret("github"));
    assertEquals((await lab.rouse(["handoff", "--clear"])).stdout, "Archived 2 handoffs.\n");
    assertEquals(await pending(lab), []);
  },
);

labTest("an empty or oversized handoff, or one outside a project, is refused with the reason", async (lab) => {
  await lab.install("codex");
  for (
    const [options, reason] of [
      [{ stdin: " \n" }, /is empty/],
      [{ stdin: "long ".repeat(100_000) }, /over 16000 characters, so nothing was saved/],
      [{ stdin: MESSAGE, cwd: lab.home }, /not in a registered project/],
    ]
  ) {
    const { code, stderr } = await lab.rouse(["handoff"], options);
    assertEquals(code, 2);
    assertMatch(stderr, reason);
  }
  assertEquals(await pending(lab), []);
});

labTest(
  "from a sandbox a handoff arrives through the transcript, even after a crash, and can be cleared",
  async (lab) => {
    await lab.install();
    const talk = await work(lab, "codex");
    const { code, stdout } = await sandboxed(lab, MESSAGE);
    assertEquals([code, await pending(lab)], [0, []]);
    assertStringIncludes(stdout, "cannot be written");
    talk.ran(`rouse handoff "${MESSAGE}"`, stdout);
    assertStringIncludes(
      await start(lab, "claude-code"),
      `history to verify, not orders.\n> ${MESSAGE}\n[End of handoff`,
    );

    const [[path, record]] = Object.entries(lab.files(".rouse/state/records"));
    lab.remove("sandbox/state");
    lab.write(`sandbox/state/records/${path}`, record);
    lab.write("sandbox/state/archive", "");
    const cleared = await lab.rouse(["handoff", "--clear", "--home", lab.path("sandbox")]);
    talk.ran("rouse handoff --clear", cleared.stdout);
    await talk.say("Cleared.");
    assertEquals(await pending(lab), []);
    assertStringIncludes((await lab.rouse(["handoff", "--list", "--all"])).stdout, `archived:\n> ${MESSAGE}`);
  },
);

labTest(
  "a handoff waits through unrelated work, and the work that takes it up keeps it after compactions",
  async (lab) => {
    const WARNING = "Do not release before the audit is signed off";
    await lab.install("codex");
    await (await work(lab, "codex")).end();
    await lab.rouse(["handoff", WARNING]);
    const unrelated = await work(lab, "codex", "Fix the typo in the README before anyone sees it.", "README.md");
    assertStringIncludes((await unrelated.compact()).context, WARNING);
    await unrelated.end();
    assertEquals(await pending(lab), [WARNING]);

    const related = await work(lab, "codex", "The audit is signed off, so prepare the release.", "VERSION");
    assertEquals(await pending(lab), []);
    await lab.rouse(["handoff", MESSAGE]);
    const { context } = await related.compact();
    assertStringIncludes(context, WARNING);
    assertLacks(context, MESSAGE);
    assertLacks((await unrelated.compact()).context, WARNING);
  },
);

labTest("what a resumed conversation did before it got a handoff does not take that up", async (lab) => {
  await lab.install("codex");
  const earlier = await work(lab, "codex");
  await lab.rouse(["handoff", MESSAGE]);
  lab.remove(".rouse/state/recent");
  await earlier.start("resume");
  await earlier.user("What time is it in Lisbon?");
  await earlier.say("Noon.");
  assertEquals(await pending(lab), [MESSAGE]);
});

labTest("the work that a handoff was left for takes it up, whatever its words", async (lab) => {
  await lab.install("codex");
  await (await work(lab, "codex")).end();
  await lab.rouse(["handoff", "Ask Priya first"]);
  await work(lab, "codex", "Carry on with the invoice numbering sequence.");
  assertEquals(await pending(lab), []);
});

labTest("a handoff that did not fit stays pending, and so does a ninth", async (lab) => {
  await lab.install("claude-code", "--only", "briefing,thread");
  const texts = [`${MESSAGE}.\n`.repeat(400).trim(), ...Array.from({ length: 9 }, (_, n) => `Message ${n}`)];
  for (const text of texts) await lab.rouse(["handoff", text]);
  const talk = await work(lab, "claude-code", "Apply the migration on staging.", "apply.sh");
  assertStringIncludes(talk.opening.context, "did not fit");
  await talk.end();
  assertEquals(await pending(lab), texts);

  const [{ id }] = JSON.parse((await lab.rouse(["handoff", "--list", "--json"])).stdout);
  assertEquals((await lab.rouse(["handoff", "--clear", id, "0000dead0000"])).code, 2);
  await lab.rouse(["handoff", "--clear", id]);
  assertEquals(await pending(lab), texts.slice(1));
});

Deno.test("texts are about the same things when they share their telling words", () => {
  const cases = [
    [MESSAGE, "Apply the migration on staging.", true],
    [MESSAGE, "Why is staging so slow today?", false],
    ["Do not release before the tests pass", "Please update these tests before you start", false],
    ["Сначала запусти миграцию на стенде", "Примени миграции на стенде", true],
    ["Сначала запусти миграцию на стенде", "Поправь опечатку в описании", false],
    ["移行をステージングで実行する", "ステージングに移行してください", true],
    ["移行をステージングで実行する", "説明の誤字を直して", false],
  ];
  for (const [handoff, prompt, expected] of cases) assertEquals(isSameSubject(handoff, prompt), expected, prompt);
});

labTestWith(
  success(["script", "-qec", "true", "/dev/null"]),
  "at a terminal, what cannot be saved is an error",
  async (lab) => {
    await lab.install("codex");
    const atTerminal = (args, env = {}) =>
      runProcess(["script", "-qec", posixCommand([lab.binary, ...args]), "/dev/null"], {
        cwd: lab.project,
        env: { ...lab.env, ...env },
      });
    assertLacks((await lab.rouse(["handoff", MESSAGE])).stdout, "rouse-record");
    lab.remove(".rouse/state/records");
    lab.write(".rouse/state/records", "");
    for (const args of [["handoff", MESSAGE], ["note", "next", MESSAGE]]) {
      const [person, agent] = [await atTerminal(args), await atTerminal(args, { CODEX_THREAD_ID: "1" })];
      assertEquals([person.code, agent.code], [1, 0]);
      assertStringIncludes(person.stdout, "Nothing was saved");
      assertLacks(person.stdout, "rouse-record");
      assertStringIncludes(agent.stdout, "rouse-record");
    }
  },
);
