import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { BOTH_HOSTS, Conversation } from "../support/conversation.ts";
import { eventually, labTest } from "../support/lab.ts";

const GOAL = "Move the invoice numbering to a database sequence.";

// The stored text is changed behind Rouse's back, so that the output tells which way it came.
async function prepared(lab, host) {
  await lab.install(host);
  const talk = new Conversation(lab, host);
  await talk.user(GOAL);
  talk.edited("numbers.sql");
  await talk.say("The sequence exists now.");
  const file = `.rouse/state/prepared/${host}_${talk.id}.json`;
  lab.write(file, lab.read(file).replace("exists now", "was PREPARED"));
  return { talk, file, heard: async () => (await talk.start("compact")).context };
}

for (const host of BOTH_HOSTS) {
  labTest(`${host}: the prepared thread is shown until the transcript has more than bookkeeping`, async (lab) => {
    const { talk, heard } = await prepared(lab, host);
    assertHolds(await heard(), GOAL, "PREPARED");
    talk.append({ type: "system", subtype: "turn_duration" });
    assertHolds(await heard() + (await new Conversation(lab, host).start()).context.match(/Last.*/), "PREPARED.");
    await talk.user("Keep the old numbers as they are.");
    assertHolds(await heard(), "exists now", "Keep the old numbers");
  });
}

labTest("a rewritten transcript of the same size, or another budget, outdates the prepared thread", async (lab) => {
  const { talk, heard } = await prepared(lab, "claude-code");
  lab.configure({ thread: { budget: 3_000 } });
  assertLacks(await heard(), "PREPARED");
  const text = lab.read(talk.transcript);
  lab.write(talk.transcript, text.replace("invoice", "receipt").replace(/[\da-f]{12}"(?=[^\n]*\n$)/g, '000000000000"'));
  assertHolds(await heard(), "receipt numbering");
});

labTest("before a compaction the worker prepares the turn that is unread", async (lab) => {
  const { talk, file } = await prepared(lab, "claude-code");
  await talk.user("Keep the old numbers as they are.");
  await talk.fire("PreCompact", { trigger: "auto" });
  await eventually(() => lab.read(file).includes("Keep the old numbers"), "the worker");
  assertEquals(lab.errors(), "");
});

labTest("a conversation inherits what it was shown, and not what the other one said later", async (lab) => {
  const { talk } = await prepared(lab, "claude-code");
  const heir = new Conversation(lab, "claude-code");
  await heir.start();
  await talk.user("Now drop the audit table.");
  await talk.say("Dropped.");
  await heir.user("Go on.");
  const { context } = await heir.compact();
  assertHolds(context, `Goal: ${GOAL}`);
  assertLacks(context.split("Other recent")[0], "audit table");
});

labTest("what a host wrote before a start is not left for the next start to read", async (lab) => {
  await lab.install("codex");
  const talk = new Conversation(lab, "codex");
  await talk.start();
  const [card] = Object.values(lab.files(".rouse/state/recent"));
  assertEquals(JSON.parse(card).cursor, Deno.statSync(talk.transcript).size);
});
