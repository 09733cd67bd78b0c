import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { labTest } from "../../support/lab.ts";
import { output, pastThread, workOn } from "../../support/threads.ts";

const WORK = workOn("Retry failed webhook deliveries with backoff");
const FAILURE = { run: "npm test -- worker", output: "AssertionError: expected 3 retries, got 1", exit: 1 };
const PLAN = { plan: [{ step: "Add the worker", status: "completed" }, { step: "Purge old rows", status: "pending" }] };
const COURTESY = { say: "You're welcome! I'll be here if you need anything else." };
const STATE_FILE = `# Current State

## Objective
Ship retries to production

## Key Decisions
- Backoff is capped
  at one hour

## Next Action
Ask operations for a maintenance window

## Blockers
None
`;

const ENDINGS = [
  [
    [FAILURE, { say: "One case is red. Next I'll count the attempts in the row. Good night!" }],
    /said: Next I'll count the attempts in the row\.$/,
  ],
  [
    [{ say: "Morgen kommt die Wiederholungsschleife in den Worker. Schönen Feierabend!" }],
    /said: Morgen kommt .* Worker\.$/,
  ],
  [[{ say: "Next I'll run the tests of the worker." }, FAILURE], /Fix what still fails: `npm test -- worker`$/],
  [[FAILURE, { user: "thanks" }, COURTESY], /Fix what still fails/],
  [[{ say: "Next I'll count the attempts in the row." }, { user: "thanks" }, COURTESY], /said: Next I'll count/],
  [
    [{ say: "It works.\n\n**Next steps:**\n1. Add jitter to the schedule\n2. Ship" }],
    /said: Add jitter to the schedule$/,
  ],
  [[PLAN, { say: "The worker is in." }, { user: "ok thanks" }], /Start the next task/],
  [[PLAN, { say: "The worker is in." }, { user: "Now commit it" }], /request: Now commit it$/],
  [[PLAN, COURTESY], /Start the next task: Purge old rows$/],
  [[{ say: "Both would work. Should parked deliveries expire after a week?" }], /question: Should parked/],
  [[PLAN, { user: "Now sign each payload with the secret of its endpoint, in a header" }], /request: Now sign each/],
  [[FAILURE, { ...FAILURE, output: "ok", exit: 0 }, COURTESY], /None was recorded\.$/],
  [[FAILURE, { say: "A row stamped tomorrow is not retried until tomorrow arrives." }], /Fix what still fails/],
  [[{ say: "I moved the helper next to the sender, where it is used." }], /None was recorded\.$/],
];

async function report(lab, thread, depth = "L3") {
  return JSON.parse(await output(lab, ["reentry", "--json", "--depth", depth, "--session", thread.id]));
}

labTest("the next action is what the thread left open, and never a closing remark", async (lab) => {
  for (const [ending, action] of ENDINGS) {
    assertMatch((await report(lab, await pastThread(lab, [...WORK, ...ending]))).next_action, action);
  }
});

labTest("a note or a handoff is the next action until later work overtakes it", async (lab) => {
  await lab.install();
  const thread = await pastThread(lab, [...WORK, PLAN], { daysAgo: 1 });
  await output(lab, ["note", "next", "Load-test the worker"]);
  assertEquals((await report(lab, thread)).next_action, "Follow the pinned note: Load-test the worker");
  await output(lab, ["handoff", "Rebase on main, then open the pull request"]);
  const handedOff = await report(lab, thread);
  assertEquals([handedOff.action_source.kind, handedOff.state.status[0].label], ["handoff", "Handoff"]);
  thread.timeShift = 0;
  thread.edited("src/worker.ts");
  assertStringIncludes((await report(lab, thread)).next_action, "Purge old rows");
});

labTest("CURRENT_STATE.md speaks for the thread that it was written after, and for no older one", async (lab) => {
  const older = await pastThread(lab, workOn("Export the invoices of a month as one CSV file"), { daysAgo: 9 });
  const latest = await pastThread(lab, WORK, { daysAgo: 2 });
  const path = lab.write("project/memory/CURRENT_STATE.md", STATE_FILE.replaceAll("\n", "\r\n"));
  const { next_action: action, action_source: source, objectives, ahead } = await report(lab, latest);
  assertMatch(action, /CURRENT_STATE.md: Ask operations for a maintenance window$/);
  assertEquals([source.path, source.ref, ahead.blockers], [path, "next action", []]);
  assertEquals(objectives.primary.at(-1).text, "Ship retries to production");
  assertEquals(objectives.decisions.at(-1).text, "Backoff is capped at one hour");
  assert(!JSON.stringify(await report(lab, older)).includes("CURRENT_STATE"));
});

labTest("a continuation packet adds objectives and blockers, and a broken one is named", async (lab) => {
  const thread = await pastThread(lab, WORK, { daysAgo: 1 });
  const params = {
    mission: ["Make deliveries reliable"],
    objectives: { secondary: ["Park what keeps failing"], auxiliary: 7 },
    next_actions: [{ task: "Deploy", blocked_by: "the security review" }, {
      task: "Write the runbook",
      blocked_by: null,
    }],
  };
  const path = "project/.git/maos/continuation-seed.latest.json";
  lab.write(path, JSON.stringify({ jsonrpc: "2.0", method: "session.continuation", params }));
  const { next_action: action, objectives, ahead } = await report(lab, thread);
  assertMatch(action, /packet: Write the runbook$/);
  assertEquals(objectives.secondary.map(({ source }) => source.ref), ["params.objectives.secondary"]);
  assertEquals(ahead.blockers.map(({ text }) => text), ["Deploy (blocked by the security review)"]);
  lab.write(path, "{");
  assertMatch((await report(lab, thread)).gaps.join(), /latest.json was left out: it is not a continuation packet/);
});
