import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";
import { play } from "../support/scenarios.ts";
import { IMPORTER, stepsOf, THEME, workOn } from "../support/work.ts";

const WORDS = ["importer", "NOTE", "HANDOFF"];
const start = (lab) => new Conversation(lab, "claude-code").start();

/** Leaves work in the lab's project, and a copy of that repository to clone from. */
async function workAndPush(lab) {
  lab.git(lab.home, "clone", "--quiet", "--bare", lab.project, "origin.git");
  lab.git(lab.project, "remote", "add", "origin", `file://${lab.path("origin.git")}`);
  await lab.install();
  await workOn(lab, IMPORTER);
  await lab.rouse(["note", "next", "NOTE"]);
  await lab.rouse(["handoff", "HANDOFF"]);
}

function newHistory(lab) {
  lab.write("project/AGENTS.md", "Other rules.\n");
  lab.git(lab.project, "init", "--quiet", "-b", "feature/x");
  lab.git(lab.project, "commit", "--quiet", "--allow-empty", "-m", "Something else");
}

function cloneAfresh(lab, ...flags) {
  lab.remove("project");
  lab.git(lab.home, "clone", "--quiet", ...flags, `file://${lab.path("origin.git")}`, "project");
}

labTest("an unrelated repository at the same path gets nothing, and the first gets its work back", async (lab) => {
  await workAndPush(lab);
  await play(Object.assign(new Conversation(lab, "codex"), { hooked: false }), stepsOf(IMPORTER));
  lab.remove("project");
  newHistory(lab);
  const { context, toUser } = await start(lab);
  assertLacks(context, ...WORDS);
  assertHolds(toUser, "not the repository that was here before");
  await lab.install();
  for (const args of [["note", "list"], ["handoff", "--list"], ["sessions"], ["reentry"]]) {
    assertLacks((await lab.rouse(args)).stdout, ...WORDS);
  }
  await workOn(lab, THEME);

  cloneAfresh(lab);
  const back = (await start(lab)).context;
  assertHolds(back, ...WORDS);
  assertLacks(back, "colour theme");
  assertEquals(lab.errors(), "");
});

labTest("a fresh clone keeps the work, also a shallow one of a later commit", async (lab) => {
  await workAndPush(lab);
  cloneAfresh(lab);
  assertHolds((await start(lab)).context, ...WORDS);
  for (const message of ["One", "Two"]) lab.git(lab.project, "commit", "--quiet", "--allow-empty", "-m", message);
  lab.git(lab.project, "push", "--quiet");
  cloneAfresh(lab, "--depth", "1");
  assertHolds((await start(lab)).context, ...WORDS);
});

labTest("a conversation that starts the history anew in its own folder keeps its work", async (lab) => {
  await lab.install();
  const talk = await workOn(lab, IMPORTER, { ends: false });
  lab.remove("project/.git");
  newHistory(lab);
  await talk.say("The repository is new.");
  assertHolds((await start(lab)).context, "importer");
});

labTest("a worktree at the place of another repository's removed one gets none of its records", async (lab) => {
  const [other, cwd] = [lab.repository("other"), lab.path("scratch")];
  await lab.install("codex", "--project", lab.project, "--project", other);
  lab.git(lab.project, "worktree", "add", "--quiet", cwd);
  await lab.rouse(["note", "next", "NOTE"], { cwd });
  await lab.rouse(["handoff", "HANDOFF"], { cwd });
  const context = async () => (await new Conversation(lab, "codex", cwd).start()).context;
  assertHolds(await context(), "NOTE", "HANDOFF");
  lab.git(lab.project, "worktree", "remove", cwd);
  lab.git(other, "worktree", "add", "--quiet", cwd);
  assertLacks(await context(), "NOTE", "HANDOFF");
});
