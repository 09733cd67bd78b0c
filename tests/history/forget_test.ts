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

for (const host of BOTH_HOSTS) {
  labTest(`${host}: a fork does not bring back what a bare tombstone of format 1 covers`, async (lab) => {
    await lab.install();
    const parent = await workOn(lab, IMPORTER, { host });
    await output(lab, ["forget"]);
    lab.remove(".rouse/state/forgotten/prompts");
    await play(await parent.fork(), stepsOf(THEME));
    await assertOnlyOwnWords(lab);
  });
}

async function assertOnlyOwnWords(lab) {
  await output(lab, ["index"]);
  for (const area of ["threads", "passages"]) {
    assertHolds(Object.values(lab.files(`.rouse/state/${area}`)).join(), THEME.goal);
  }
  assertLacks(await everything(lab), "importer", "source database");
}

/** Claude Code's fork of a compacted conversation: the summary, which names its transcript, and the last reply. */
async function compactAndFork(parent, summary) {
  const footer =
    `If you need specific details from before compaction, read the full transcript at: ${parent.transcript}`;
  await parent.fire("PreCompact", { trigger: "manual" });
  parent.message("user", `Summary:\n${summary}\n\n${footer}`, { isCompactSummary: true });
  const fork = await parent.fork();
  const lines = parent.lab.read(parent.transcript).trim().split("\n");
  const copied = [lines.at(-1), lines.at(-2)].map((line) => ({ ...JSON.parse(line), sessionId: fork.id }));
  parent.lab.write(fork.transcript, copied.map((record) => `${JSON.stringify(record)}\n`).join(""));
  await play(Object.assign(fork, { parent: copied[1].uuid }), stepsOf(THEME).slice(0, 3));
  return fork;
}

for (const scope of [[], ["--all"]]) {
  labTest(`forget ${scope}: a later summary reaches no fork, nor its forks; an unrelated one does`, async (lab) => {
    await lab.install();
    const parent = await workOn(lab, IMPORTER, { ends: false });
    await parent.say("The importer keeps a checkpoint.");
    await output(lab, ["forget", ...scope]);
    await compactAndFork(await compactAndFork(parent, IMPORTER.goal), IMPORTER.goal);
    await assertOnlyOwnWords(lab);
    const unrelated = await compactAndFork(await workOn(lab, THEME, { ends: false }), "UNRELATED");
    assertHolds(lab.read(`.rouse/state/threads/claude-code_${unrelated.id}.json`), "UNRELATED");
  });
}

labTest("forget reaches the summary in a stored fork of a fork", async (lab) => {
  await lab.install();
  const parent = await workOn(lab, IMPORTER, { ends: false });
  await parent.say("The reply that is copied was written later than any prompt.");
  const fork = await compactAndFork(parent, IMPORTER.goal);
  await compactAndFork(fork, IMPORTER.goal);
  await fork.say("Its own summary has now replaced the one that it began with.");
  await output(lab, ["forget", parent.id]);
  await assertOnlyOwnWords(lab);
});

/** A legacy rollout. A fork holds all of its parent's records, stamped anew. Older ones have no ids for turns. */
function legacy(lab, parent, hasTurnIds) {
  const talk = new Conversation(lab, "codex");
  const event = (type, fields) => talk.append({ type: "event_msg", payload: { type, ...fields } });
  const own = { id: talk.id, cwd: talk.cwd, timestamp: new Date().toISOString(), history_mode: "legacy" };
  lab.write(talk.transcript, "");
  talk.append({ type: "session_meta", payload: { ...own, forked_from_id: parent?.id } });
  for (const line of parent ? lab.read(parent.transcript).trim().split("\n") : []) talk.append(JSON.parse(line));
  return Object.assign(talk, {
    async turn(message) {
      await talk.start(parent ? "fork" : "startup");
      if (parent && !hasTurnIds) talk.timeShift = 2_000;
      const time = Date.now().toString(16).padStart(12, "0");
      if (hasTurnIds) event("task_started", { turn_id: `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-000000000000` });
      event("user_message", { message });
      event("agent_message", { message: `Done: ${message}` });
      await talk.fire("Stop");
      return talk;
    },
  });
}

for (const [scope, hasTurnIds] of [[["--project", "."], true], [["--all"], true], [["--all"], false]]) {
  labTest(`codex: a legacy fork after forget ${scope[0]}, turn ids: ${hasTurnIds}`, async (lab) => {
    await lab.install();
    const parent = await legacy(lab, undefined, hasTurnIds).turn(IMPORTER.goal);
    await output(lab, ["forget", ...scope]);
    if (hasTurnIds) await parent.turn("Said since, and so not forgotten.");
    const fork = await legacy(lab, parent, hasTurnIds).turn(THEME.goal);
    const last = await legacy(lab, fork, hasTurnIds).turn(THEME.rule);
    await assertOnlyOwnWords(lab);
    const passages = lab.read(`.rouse/state/passages/codex_${last.id}.passages`);
    assertHolds(passages, THEME.rule, ...hasTurnIds ? ["Said since", THEME.goal] : []);
  });
}
