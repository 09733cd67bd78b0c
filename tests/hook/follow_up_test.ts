import { assert, assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation, installedEntries } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";

const linesOf = (count, name = "Rule") =>
  Array.from({ length: count }, (_, index) => `- ${name} ${index}: keep each module free of global state.`);
const counts = (lab) =>
  ["startup", "clear", "compact"].map((source) => installedEntries(lab, "claude-code", "SessionStart", source).length);

async function outgrown(lab, lines) {
  await lab.install("claude-code");
  lab.write("project/AGENTS.md", lines.join("\n"));
  const talk = new Conversation(lab, "claude-code");
  await talk.user("Move the invoice numbering to a database sequence.");
  await talk.say("The sequence exists now.");
  return { talk, first: (await talk.compact()).context };
}

labTest("a start and a compaction each get the entries that they need", async (lab) => {
  lab.write(".rouse/soul/core.md", "You are direct, and you say what you did not check.\n".repeat(20));
  for (const [lines, expected] of [[50, [1, 1, 1]], [160, [1, 1, 2]], [500, [1, 1, 4]]]) {
    lab.write("project/AGENTS.md", linesOf(lines).join("\n"));
    await lab.install("claude-code");
    assertEquals(counts(lab), expected);
  }
  // Claude Code loads AGENTS.md by itself only while this file does not hide it.
  lab.write("project/CLAUDE.md", "Be brief.");
  await lab.install("claude-code");
  assertEquals(counts(lab), [4, 4, 4]);
});

labTest("rules that outgrow the entries are named at once, and each page follows once", async (lab) => {
  const lines = linesOf(700);
  const { talk, first } = await outgrown(lab, lines);
  assertHolds(first, "Goal: Move the invoice", "It follows with the next prompts", "AGENTS.md.]");
  const later = [await talk.user("Go on."), ...await Promise.all([1, 2, 3, 4, 5, 6].map(() => talk.beforeShell("ls")))];
  const heard = [first, ...later.map(({ context }) => context)].join("\n").split("\n");
  assertEquals(heard.filter((line) => line.startsWith("- Rule")).sort(), lines.toSorted());
  assertEquals((await talk.user("Go on.")).context, "");
  assertLacks(lab.stored(), "global state");

  const doctor = await lab.rouse(["doctor"]);
  assertEquals(doctor.code, 0);
  assertHolds(doctor.stdout, "outgrown", "rouse install");
});

labTest("waiting pages give way to a new compaction and to a change of their file", async (lab) => {
  const { talk } = await outgrown(lab, linesOf(300));
  await talk.compact();
  const pages = [await talk.beforeShell("ls"), await talk.beforeShell("ls"), await talk.beforeShell("ls")].map((
    { context },
  ) => context);
  assertEquals(pages.join("\n").match(/Rule 299:/g).length, 1);

  await talk.compact();
  lab.write("project/AGENTS.md", "- Use tabs.");
  const { context } = await talk.user("Go on.");
  assertHolds(context, "Use tabs.");
  assertLacks(context + (await talk.beforeShell("ls")).context, "global state");
});

labTest("a handoff that came in pages counts as delivered only with its last page", async (lab) => {
  await lab.install("claude-code");
  await lab.rouse(["handoff", linesOf(280, "Step").join("\n")]);
  const talk = new Conversation(lab, "claude-code");
  const isShown = () => lab.exists(`.rouse/state/marks/claude-code_${talk.id}/handoffs-shown.json`);
  assertLacks((await talk.start()).context, "Step 279");
  assert(!isShown());
  assertHolds((await talk.user("Go on.")).context, "Step 279");
  assert(isShown());
});
