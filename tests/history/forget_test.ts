import { assertEquals } from "@std/assert";
import { writeTombstone } from "../../src/history/tombstones.ts";
import { unlessForgottenMeanwhile } from "../../src/history/write_back.ts";
import { findHome } from "../../src/state/home.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { BOTH_HOSTS, Conversation } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";
import { play } from "../support/scenarios.ts";
import { output } from "../support/threads.ts";
import { IMPORTER, stepsOf, THEME, threadAtStart, workOn } from "../support/work.ts";

const everything = async (lab) =>
  lab.stored() + (await lab.rouse(["sessions", "--all"])).stdout + await threadAtStart(lab);

labTest("forget takes the notes of that work, and not those of newer work; an empty id takes nothing", async (lab) => {
  await lab.install();
  const old = await workOn(lab, IMPORTER);
  await lab.rouse(["note", "next", "EARLIER"]);
  await workOn(lab, THEME);
  await lab.rouse(["note", "next", "NEWER"]);
  assertEquals((await lab.rouse(["forget", ""])).code, 2);
  await output(lab, ["forget", old.id]);
  assertHolds(await threadAtStart(lab), "colour theme", "NEWER");
  assertLacks(await everything(lab), "importer", "EARLIER");
});

labTest("forget takes a conversation that no hook saw, and the half-written file of a killed one", async (lab) => {
  await lab.install();
  const unseen = Object.assign(new Conversation(lab, "codex"), { hooked: false });
  await play(unseen, stepsOf(IMPORTER));
  lab.write(`.rouse/state/recent/0/codex_${unseen.id}.json.1-abc.tmp`, `{"format":1,"goal":"${IMPORTER.goal}`);
  assertHolds(await output(lab, ["sessions"]), "importer");
  await output(lab, ["forget", unseen.id.slice(0, 8)]);
  await lab.install();
  assertLacks(await everything(lab), "importer");
});

labTest("forget --project covers a removed worktree, and spares a project registered inside", async (lab) => {
  const [inner, cwd] = [lab.repository("project/vendor/inner"), lab.path("linked")];
  await lab.install("claude-code", "codex", "--project", lab.project, "--project", inner);
  lab.git(lab.project, "worktree", "add", "--quiet", cwd);
  await workOn(lab, IMPORTER, { cwd });
  await workOn(lab, THEME, { cwd: inner });
  lab.git(lab.project, "worktree", "remove", "--force", cwd);
  await output(lab, ["forget", "--project", "."]);
  assertLacks(await everything(lab), "importer");
  assertHolds(await threadAtStart(lab, { cwd: inner }), "colour theme");
});

for (const host of BOTH_HOSTS) {
  labTest(`${host}: forks from before and after a forget keep only their own words`, async (lab) => {
    await lab.install();
    const parent = await workOn(lab, IMPORTER, { host });
    const fork = async (work) => {
      const talk = await parent.fork();
      await play(talk, stepsOf(work));
      return talk;
    };
    const before = await fork(THEME);
    await output(lab, ["forget", parent.id]);
    assertLacks(await everything(lab), "importer", "source database");
    assertHolds(await threadAtStart(lab), "colour theme");
    const after = await fork({ ...THEME, goal: "Translate the settings screen into Portuguese." });
    const told = (await before.compact()).context + (await after.compact()).context;
    assertHolds(told, "colour theme", "Portuguese");
    assertLacks(told + await everything(lab), "importer", "source database");
    assertHolds((await (await workOn(lab, IMPORTER, { host })).compact()).context, IMPORTER.rule);
  });
}

labTest("what a running process writes back after a forget is erased again", async (lab) => {
  await lab.install();
  const [talk] = [await workOn(lab, IMPORTER), await workOn(lab, THEME)];
  const home = findHome(lab.path(".rouse"));
  writeTombstone(home, { conversation: "codex_earlier" });
  await unlessForgottenMeanwhile(home, async () => {
    const read = Object.entries(lab.files(".rouse/state")).filter(([path]) => path.includes(talk.id));
    await output(lab, ["forget", talk.id]);
    for (const [path, text] of read) lab.write(`.rouse/state/${path}`, text);
    assertHolds(lab.stored(), "source database");
  });
  assertLacks(lab.stored(), "source database");
  assertHolds(await threadAtStart(lab), "colour theme");
});

labTest(
  "a conversation that carried the work on, and the host's later summary, keep none of its words",
  async (lab) => {
    await lab.install();
    const first = await workOn(lab, IMPORTER);
    const heir = new Conversation(lab, "codex");
    await heir.start();
    await play(heir, [{ user: "go on" }, { edit: "src/batches.ts" }, { say: "Batches are in." }]);
    await output(lab, ["forget", first.id]);
    first.message("user", `Summary:\n${IMPORTER.goal}`, { isCompactSummary: true });
    await play(first, stepsOf(THEME));
    assertHolds(lab.stored(), "Batches are in.", "colour theme");
    assertLacks(await everything(lab), "importer");
  },
);

labTest("a Codex fork does not bring back what a bare tombstone of format 1 covers", async (lab) => {
  await lab.install("codex");
  const parent = await workOn(lab, IMPORTER, { host: "codex" });
  await output(lab, ["forget"]);
  lab.remove(".rouse/state/forgotten/prompts");
  await play(await parent.fork(), stepsOf(THEME));
  assertHolds(lab.stored(), "colour theme");
  assertLacks(await everything(lab), "importer");
});
