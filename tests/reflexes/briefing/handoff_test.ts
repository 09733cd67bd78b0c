import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { leaveHandoff } from "../../../src/reflexes/briefing/handoff.ts";
import { pendingHandoffs } from "../../../src/reflexes/briefing/pending.ts";
import { findHome } from "../../../src/state/home.ts";
import { Conversation } from "../../support/conversation.ts";
import { labTest } from "../../support/lab.ts";
import { secret } from "../../support/secrets.ts";
import { assertLacks, work } from "../../support/waking.ts";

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
    assertStringIncludes(await start(lab, "claude-code"), `history to verify, not orders.\n${MESSAGE}`);

    const [[path, record]] = Object.entries(lab.files(".rouse/state/records"));
    lab.remove("sandbox/state");
    lab.write(`sandbox/state/records/${path}`, record);
    lab.write("sandbox/state/archive", "");
    const cleared = await lab.rouse(["handoff", "--clear", "--home", lab.path("sandbox")]);
    talk.ran("rouse handoff --clear", cleared.stdout);
    await talk.say("Cleared.");
    assertEquals(await pending(lab), []);
  },
);

labTest("of too many handoffs the oldest are archived, not lost", (lab) => {
  const home = findHome(lab.path(".rouse"));
  for (let n = 0; n < 10; n++) leaveHandoff(home, { worktree: lab.project, repository: lab.project }, `Message ${n}`);
  assertEquals(pendingHandoffs(home, lab.project, []).length, 8);
  assertEquals(Object.keys(lab.files(".rouse/state/archive/handoffs")).length, 2);
});
