import { assert, assertEquals } from "@std/assert";
import { HOOK_LIMIT } from "../../src/history/read.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation, fire } from "../support/conversation.ts";
import { eventually, hookTest, labTest } from "../support/lab.ts";
import { play } from "../support/scenarios.ts";
import { IMPORTER, stepsOf, THEME, threadAtStart, workOn } from "../support/work.ts";

const DAY = 86_400_000;

hookTest("after any number of compactions a conversation gets its own thread, never a neighbour's", async (lab) => {
  await lab.install();
  const [first, second] = [new Conversation(lab, "claude-code"), new Conversation(lab, "codex")];
  await play(first, [...stepsOf(IMPORTER), { compact: true }]);
  await second.start();
  await play(second, stepsOf(THEME));
  for (const [talk, own, other] of [[first, IMPORTER, THEME], [second, THEME, IMPORTER]]) {
    const { context } = await talk.compact();
    assertHolds(
      context,
      `Goal: ${own.goal}`,
      own.rule,
      own.file,
      "branch feature/x",
      "history to verify",
      "note decision|constraint",
    );
    assertLacks(context, other.goal, other.rule, "Work is under way");
  }
  assertEquals(lab.errors(), "");
});

hookTest(
  "a crash in the very first turn is caught up from the transcript, and marked as possibly running",
  async (lab) => {
    await lab.install();
    const crashed = new Conversation(lab, "claude-code");
    await crashed.start();
    await crashed.user(IMPORTER.goal);
    crashed.edited(IMPORTER.file);
    crashed.ran("npm test", "Error: the checkpoint is off by one", 1);
    const thread = await threadAtStart(lab);
    assertHolds(thread, "Claude Code", "possibly still running", IMPORTER.goal, "off by one");
    assertLacks(thread, "Since then");
    await crashed.end();
    assertLacks(await threadAtStart(lab), "possibly still running");
  },
);

labTest("work that continues keeps its early constraints three conversations and two agents later", async (lab) => {
  await lab.install();
  await workOn(lab, IMPORTER);
  const later = [["codex", "continue", "src/checkpoint.ts"], ["claude-code", "ok, where were we?", "src/importer.ts"], [
    "codex",
    "The importer should also resume after a timeout.",
    "src/retry.ts",
  ]];
  for (const [host, prompt, file] of later) {
    const talk = new Conversation(lab, host);
    await talk.start("clear");
    await play(talk, [{ user: prompt }, { edit: file }, { say: "That part is done." }]);
    assertHolds((await talk.compact()).context, IMPORTER.rule);
    await talk.end();
  }
  assertHolds(
    await threadAtStart(lab),
    `Goal: ${IMPORTER.goal}`,
    IMPORTER.rule,
    "after a timeout",
    "src/checkpoint.ts",
  );
});

labTest(
  "unrelated work does not inherit the old goal; an empty conversation or a side question displaces nothing",
  async (lab) => {
    await lab.install();
    await workOn(lab, IMPORTER);
    await workOn(lab, THEME, { host: "codex" });
    const [empty, aside] = [new Conversation(lab, "codex"), new Conversation(lab, "claude-code")];
    await empty.start();
    await empty.end();
    await aside.start();
    await play(aside, [{ user: "how do I list docker volumes that nothing uses any more" }, {
      say: "Use docker volume ls with the dangling filter.",
    }]);
    await aside.end();
    const thread = await threadAtStart(lab);
    assertHolds(thread, `Goal: ${THEME.goal}`, THEME.rule);
    assertLacks(thread, IMPORTER.goal, IMPORTER.rule, "docker");
  },
);

labTest("a failure that a later conversation fixed is gone", async (lab) => {
  await lab.install();
  const first = await workOn(lab, IMPORTER, { ends: false });
  first.ran("npm test", "Error: the checkpoint is off by one", 1);
  const second = new Conversation(lab, "codex");
  assertHolds((await second.start()).context, "off by one");
  await play(second, [{ user: "go on" }, { edit: IMPORTER.file }, { run: "npm test" }, { say: "Green." }]);
  assertLacks(await threadAtStart(lab), "off by one");
});

labTest("a resumed conversation is told only what changed, and a Codex fork keeps its parent's thread", async (lab) => {
  await lab.install();
  const talk = await workOn(lab, IMPORTER, { host: "codex" });
  assertLacks((await talk.start("resume")).context, "[Rouse] Since", IMPORTER.goal);
  lab.remove(`project/${IMPORTER.file}`);
  assertHolds((await talk.start("resume")).context, `Deleted or moved: ${IMPORTER.file}`);

  const fork = new Conversation(lab, "codex");
  fork.append({ type: "session_meta", payload: { forked_from_id: talk.id } });
  await fork.start("fork");
  await fork.user(THEME.goal);
  assertHolds((await fork.compact()).context, IMPORTER.rule);
});

labTest(
  "the current branch's thread comes first, and a thread follows its conversation to a new branch",
  async (lab) => {
    await lab.install();
    const moving = await workOn(lab, IMPORTER, { host: "codex", ends: false });
    lab.git(lab.project, "checkout", "--quiet", "-b", "importer");
    await play(moving, [{ user: "keep going" }, { say: "Done." }]);
    lab.git(lab.project, "checkout", "--quiet", "feature/x");
    await workOn(lab, THEME);
    lab.git(lab.project, "checkout", "--quiet", "importer");
    assertHolds(await threadAtStart(lab), "branch importer", IMPORTER.rule);
  },
);

labTest(
  "a new worktree is pointed to the latest work; neighbours get a line with the files in common; namesakes never mix",
  async (lab) => {
    const [first, namesake, linked] = [lab.repository("a/app"), lab.repository("b/app"), lab.path("linked")];
    await lab.install("claude-code", "codex", "--project", first, "--project", namesake);
    await workOn(lab, IMPORTER, { cwd: first, ends: false });
    lab.git(first, "worktree", "add", "--quiet", "-b", "other", linked);
    const pointer = await threadAtStart(lab, { cwd: linked });
    assertHolds(pointer, "no thread yet", first, IMPORTER.goal);
    assertLacks(pointer, IMPORTER.rule);
    assertEquals(await threadAtStart(lab, { cwd: namesake }), "");

    const second = await workOn(lab, { ...THEME, file: IMPORTER.file }, { host: "codex", cwd: linked, ends: false });
    assertHolds(
      (await second.compact()).context,
      "Claude Code, branch feature/x",
      `${IMPORTER.goal} Both edit: ${IMPORTER.file}`,
    );
  },
);

hookTest("commits, a switched branch, and files that someone else changed are named; without git too", async (lab) => {
  await lab.install();
  await workOn(lab, IMPORTER);
  lab.git(lab.project, "checkout", "--quiet", "-b", "hotfix");
  lab.write(`project/${IMPORTER.file}`, "someone else's edit");
  lab.git(lab.project, "commit", "--quiet", "--allow-empty", "-m", "Bump the driver");
  assertHolds(
    await threadAtStart(lab),
    "was feature/x and is now hotfix",
    "1 new commit",
    "Bump the driver",
    `Changed after its last action: ${IMPORTER.file}`,
  );
  lab.env.PATH = lab.path("nowhere");
  assertHolds(await threadAtStart(lab), "HEAD moved from");
});

labTest("transcripts from before the install give a thread, with its age and a pointer to re-entry", async (lab) => {
  const old = Object.assign(new Conversation(lab, "codex"), { hooked: false, timeShift: -9 * DAY });
  await play(old, stepsOf(IMPORTER));
  await play(
    Object.assign(new Conversation(lab, "claude-code", lab.repository("unregistered")), { hooked: false }),
    stepsOf(THEME),
  );
  assertHolds((await lab.install()).stdout, "Read 1 earlier conversation");
  assertHolds(await threadAtStart(lab, { host: "claude-code" }), "9 days ago", IMPORTER.rule, "rouse reentry");
  assertLacks(lab.stored(), "colour theme");
});

labTest("a reply that the host has not written yet is taken from the payload, once", async (lab) => {
  await lab.install();
  const talk = new Conversation(lab, "claude-code");
  const reply = "Next I will store the row number beside the batch.";
  await talk.user(IMPORTER.goal);
  await talk.fire("Stop", { last_assistant_message: reply });
  assertHolds((await talk.compact()).context, reply);
  await talk.say(reply, false);
  assertEquals((await talk.compact()).context.split(reply).length, 2);
});

labTest("a damaged cache is rebuilt, and a missing transcript keeps the thread", async (lab) => {
  await lab.install();
  const talk = await workOn(lab, IMPORTER);
  for (const damage of ["", '{"format":1,"cursor":5,"memo":{},"worktree":"/","fold":{"passages":3}}', "\0\0\0"]) {
    lab.write(`.rouse/state/threads/claude-code_${talk.id}.json`, damage);
    assertHolds(await threadAtStart(lab), IMPORTER.rule);
  }
  for (const path of Object.keys(lab.files(".rouse/state"))) lab.write(`.rouse/state/${path}`, "{damaged");
  assertHolds(await threadAtStart(lab), IMPORTER.rule);
  lab.remove(talk.transcript);
  assertHolds((await talk.start("compact")).context, IMPORTER.rule);
});

hookTest("a very long transcript shows its head and tail at once, and the worker folds the rest", async (lab) => {
  await lab.install();
  const talk = new Conversation(lab, "codex");
  const pad = () => {
    for (let count = 0; count < 100; count++) talk.append({ type: "unknown", payload: "x".repeat(HOOK_LIMIT * 0.006) });
  };
  await talk.user(IMPORTER.goal);
  pad();
  await talk.user(IMPORTER.rule);
  pad();
  await talk.user(THEME.rule);
  const { context } = await talk.start("compact");
  assertHolds(context, IMPORTER.goal, THEME.rule, "the middle is still being read");
  assert(!context.includes(IMPORTER.rule));
  await eventually(() => lab.stored().includes(IMPORTER.rule), "the worker");
  assertHolds((await talk.start("compact")).context, IMPORTER.rule);
});

labTest(
  "a thread follows its conversation into a worktree that it edits in, and stays out of a nested clone",
  async (lab) => {
    await lab.install();
    const talk = await workOn(lab, IMPORTER, { ends: false });
    const inClone = {
      ...talk.payload("SessionStart", { source: "compact" }),
      cwd: lab.repository("project/vendor/dep"),
    };
    assertHolds(
      (await fire(lab, talk.host, inClone, { CLAUDE_PROJECT_DIR: lab.project })).context,
      `${lab.project}/AGENTS.md`,
    );

    talk.cwd = lab.path("project/.claude/worktrees/w");
    lab.git(lab.project, "worktree", "add", "--quiet", "-b", "other", talk.cwd);
    await play(talk, [{ user: "go on" }, { edit: IMPORTER.file }, { say: "Done." }]);
    assertHolds(await threadAtStart(lab, { cwd: talk.cwd }), IMPORTER.rule);
  },
);
