import { assertEquals, assertMatch } from "@std/assert";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { Conversation } from "../../support/conversation.ts";
import { labTest, runProcess } from "../../support/lab.ts";
import { labTestWith, POSIX } from "../../support/programs.ts";
import { output } from "../../support/threads.ts";
import { IMPORTER, THEME, threadAtStart, workOn } from "../../support/work.ts";

const NEXT = "Next I will store the row number beside each batch.";

async function oneTurn(lab, { goal, file }, reply = NEXT, { host = "claude-code", cwd } = {}) {
  const talk = new Conversation(lab, host, cwd);
  await talk.start();
  await talk.user(goal);
  talk.edited(file);
  await talk.say(reply);
  return talk;
}

const rows = async (lab) => JSON.parse(await output(lab, ["status", "--json"], { cwd: lab.root })).worktrees;

labTest("show prints what the hooks deliver and changes nothing; the user gets one line at a start", async (lab) => {
  await lab.install();
  const talk = await oneTurn(lab, IMPORTER);
  await output(lab, ["handoff", "Run it on staging"]);
  const before = lab.files();
  const [start, compaction] = [await output(lab, ["show"]), await output(lab, ["show", "--at", "compaction"])];
  assertEquals(lab.files(), before);
  const opening = await new Conversation(lab, "claude-code").start();
  assertEquals(start, `${opening.context}\n`);
  assertMatch(opening.toUser, /^Rouse: continuing "Make the importer [^\n]*\(just now\); 1 handoff waiting[^\n]*$/);
  assertEquals(compaction, `${(await talk.compact()).context}\n`);
  assertEquals((await lab.rouse(["show", "--session", "nope"])).code, 2);
});

labTest("status lists each worktree with its state, the most urgent first", async (lab) => {
  const [open, waiting, failing, done] = ["a", "b", "c", "d"].map((name) => lab.repository(`code/${name}`));
  await lab.install("claude-code", "--project", lab.path("code"));
  const broken = await oneTurn(lab, IMPORTER, "Trying.", { cwd: failing });
  broken.ran("npm test", "Error: expected 3 rows", 1); // In mid-turn, where no hook has seen it.
  await oneTurn(lab, THEME, "Should the toggle go in the header?", { cwd: waiting });
  await oneTurn(lab, IMPORTER, NEXT, { cwd: open });
  await oneTurn(lab, THEME, NEXT, { cwd: done });
  await output(lab, ["done"], { cwd: done });
  assertEquals((await rows(lab)).map(({ path, project, state, next }) => [path, project, state, next]), [
    [failing, "c", "failing", "Fix npm test"],
    [waiting, "b", "waiting", "Should the toggle go in the header?"],
    [open, "a", "open", NEXT],
    [done, "d", "done", null],
  ]);
  assertMatch(await output(lab, ["status"]), /^failing +c +feature\/x +Claude Code +just now +~\/code\/c +\| Make the/);
});

labTest("a goal holds until the next task, done closes the work, and resume reopens it", async (lab) => {
  await lab.install();
  const talk = await oneTurn(lab, IMPORTER);
  await output(lab, ["goal", "Survive a crash during the nightly load"]);
  assertHolds((await talk.compact()).context, "Goal: Survive a crash during the nightly load\n");
  await talk.user(THEME.goal);
  talk.edited(THEME.file);
  await talk.say(NEXT);
  assertHolds(await threadAtStart(lab), `Goal: ${THEME.goal}`);

  await output(lab, ["done"]);
  const { context, toUser } = await new Conversation(lab, "codex").start();
  assertHolds(context, "The last work here is done");
  assertLacks(context + toUser, "Goal:", "row number", "continuing");

  await oneTurn(lab, { goal: "Translate the invoices into Finnish for the Helsinki office.", file: "fi.po" });
  assertHolds(await output(lab, ["resume", talk.id.slice(0, 8)]), `claude --resume ${talk.id}`);
  assertHolds(await threadAtStart(lab), `Goal: ${THEME.goal}`);
  assertEquals(lab.errors(), "");
});

labTestWith(
  POSIX,
  "run by an agent, resume makes that conversation carry the thread on, also from a sandbox",
  async (lab) => {
    await lab.install();
    const older = await workOn(lab, IMPORTER);
    await oneTurn(lab, THEME);
    for (const isSandboxed of [false, true]) {
      const talk = new Conversation(lab, "codex");
      await talk.start();
      await talk.user("Go back to what we were doing on Tuesday, please.");
      const run = async (...args) => {
        const limit = ["/bin/sh", "-c", `ulimit -f ${isSandboxed ? 0 : "unlimited"}; exec "$@"`, "sh"];
        const env = { ...lab.env, CODEX_THREAD_ID: talk.id };
        const { stdout: printed } = await runProcess([...limit, lab.binary, ...args], { cwd: lab.project, env });
        assertEquals(printed.includes("rouse-record"), isSandboxed);
        talk.ran(`rouse ${args.join(" ")}`, printed);
        await talk.say("Noted.");
        return printed;
      };
      assertHolds(await run("resume", older.id), IMPORTER.rule);
      assertHolds((await talk.compact()).context, `Goal: ${IMPORTER.goal}`, IMPORTER.rule);
      await run("goal", "Checkpoints");
      assertHolds((await talk.compact()).context, "Goal: Checkpoints [set by the agent]");
      await run("done");
      assertEquals((await rows(lab))[0].state, "done");
    }
    assertEquals(lab.errors(), "");
  },
);

labTest(
  "work is done once its commits reach the default branch, unless there are none or more follows",
  async (lab) => {
    await lab.install();
    const git = (...args) => lab.git(lab.project, ...args);
    const state = async () => (await rows(lab))[0].state;
    git("branch", "main");
    const talk = await oneTurn(lab, IMPORTER);
    git("checkout", "-q", "main");
    git("merge", "-q", "feature/x");
    git("checkout", "-q", "feature/x");
    assertEquals(await state(), "open");
    git("add", ".");
    git("commit", "-qm", "Resume the import");
    assertEquals(await state(), "open");
    git("checkout", "-q", "main");
    git("merge", "-q", "--no-ff", "-m", "Merge", "feature/x");
    git("branch", "-qd", "feature/x");
    await talk.say("Merged.");
    assertHolds((await new Conversation(lab, "codex").start()).context, "The last work here is done");
    await talk.user("Does the importer also resume when the disk is full?");
    await talk.say("Yes.");
    assertEquals(await state(), "open");
  },
);

labTest("an agent that is only asked to close the work closes that which it was shown", async (lab) => {
  await lab.install();
  await oneTurn(lab, IMPORTER);
  const talk = new Conversation(lab, "codex");
  await talk.start();
  await talk.user("Close it?");
  await output(lab, ["done"], { env: { CODEX_THREAD_ID: talk.id } });
  await talk.say("Closed.");
  assertEquals((await rows(lab))[0].state, "done");
});

labTest("a headless run that edits nothing takes no handoff and displaces no thread", async (lab) => {
  await lab.install();
  await oneTurn(lab, IMPORTER);
  await output(lab, ["handoff", "Check the dependencies of the importer for security advisories"]);
  const run = new Conversation(lab, "claude-code");
  const append = run.append.bind(run);
  run.append = (record) => append({ ...record, entrypoint: "sdk-cli" });
  await run.start();
  await run.user("Check the dependencies of the importer for security advisories and report them.");
  for (let calls = 0; calls < 8; calls++) run.ran("npm audit");
  await run.say("There are none.");
  await run.end();
  assertHolds((await new Conversation(lab, "codex").start()).context, `Goal: ${IMPORTER.goal}`, "Handoff for this");
});

labTest("two live conversations that edit one file are each told once, in any worktree", async (lab) => {
  await lab.install();
  const cwd = lab.path("second");
  lab.git(lab.project, "worktree", "add", "-q", cwd);
  const first = await oneTurn(lab, IMPORTER);
  const second = await oneTurn(lab, { ...THEME, file: IMPORTER.file }, NEXT, { host: "codex", cwd });
  const { context, toUser } = await first.user("go on");
  for (const text of [context, toUser]) assertHolds(text, "live conversation (Codex", IMPORTER.file);
  await first.say("Done.");
  assertEquals((await first.user("go on")).outputs, []);
  await first.end();
  assertEquals((await second.user("go on")).outputs, []);
});
