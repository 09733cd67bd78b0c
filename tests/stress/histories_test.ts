// Random histories over two projects, against four rules: no planted secret on disk; no forgotten word on disk or in
// any output; no word of one project in the other's output; no note or handoff gone that was not removed or taken up.
// ROUSE_TEST_SEED and ROUSE_TEST_ROUNDS play other and more histories.
import { assert, assertEquals } from "@std/assert";
import { findOnPath } from "../../src/platform/process.ts";
import { BOTH_HOSTS, Conversation } from "../support/conversation.ts";
import { labTest, runProcess } from "../support/lab.ts";
import { withServer } from "../support/mcp.ts";
import { secret, seeded } from "../support/secrets.ts";
import { DAY } from "../support/threads.ts";

const STEPS = 70;
const SEED = Number(Deno.env.get("ROUSE_TEST_SEED") ?? 1);
const ROUNDS = Number(Deno.env.get("ROUSE_TEST_ROUNDS") ?? 2);
const WORD = /[a-z]{5}zq[ab]/g;

class History {
  /** Each has `talk`, its `project`, and the `words` in its transcript. */
  conversations = [];
  /** The notes and handoffs that must still be there. */
  records = [];
  /** The words of all notes and handoffs, which are their author's and not a fork's. */
  written = new Set();
  forgotten = new Set();
  secrets = [];
  log = [];

  constructor(lab, seed) {
    Object.assign(this, { lab, random: seeded(seed), projects: { a: lab.project, b: lab.repository("second") } });
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  /** It ends in its project's letter, and occurs nowhere else. */
  word(project) {
    return `${Array.from({ length: 5 }, () => this.pick([..."bcdfghjklmnprstvw"])).join("")}zq${project}`;
  }

  plantSecret() {
    this.secrets.push(secret(this.pick(["github", "openai", "stripe", "aws"]), this.random()));
    return this.secrets.at(-1);
  }

  check(condition, problem) {
    assert(condition, `${problem}, after:\n${this.log.join("\n")}`);
  }

  checkOutput(project, text) {
    for (const word of text.match(WORD) ?? []) {
      this.check(word.endsWith(project), `${word} reached project ${project}`);
      this.check(!this.forgotten.has(word), `the forgotten ${word} was shown`);
    }
    return text;
  }

  checkDisk() {
    const files = Object.entries(this.lab.files(".rouse"));
    for (const [path, text] of files) {
      this.check(!this.secrets.some((each) => text.includes(each)), `a secret is in ${path}`);
      for (const word of text.match(WORD) ?? []) this.check(!this.forgotten.has(word), `${word} is still in ${path}`);
    }
    for (const record of this.records) {
      const isIn = (area) =>
        files.some(([path, text]) => path.startsWith(`state/${area}/`) && text.includes(record.word));
      if (isIn("records")) continue;
      this.check(record.mayBeTakenUp && isIn("archive"), `the ${record.kind} ${record.word} is gone`);
      this.drop((other) => other === record);
    }
  }

  drop(isGone) {
    this.records = this.records.filter((record) => !isGone(record));
  }

  async rouse(project, ...args) {
    const { stdout, stderr } = await this.lab.rouse(args, { cwd: this.projects[project] });
    return this.checkOutput(project, stdout + stderr);
  }

  hear(conversation, { context }) {
    conversation.heard += this.checkOutput(conversation.project, context);
  }

  add(project, talk, opening, words = []) {
    const conversation = { talk, project, words: [...words], heard: "" };
    this.conversations.push(conversation);
    this.hear(conversation, opening);
    return conversation;
  }

  /** Writes a turn to the transcript. No hook has seen it yet. */
  async write(conversation) {
    const { talk, project, words } = conversation;
    const [asked, file, answered] = [0, 1, 2].map(() => this.word(project));
    words.push(asked, file, answered);
    const goesOn = words.length === 3 && this.random() < 0.4;
    talk.hooked = false;
    await talk.user(
      goesOn ? "go on" : `Rework the ${asked} module so that it streams. The key is ${this.plantSecret()}`,
    );
    talk.edited(`src/${file}.ts`);
    talk.ran("npm test", `AssertionError: ${answered} with ${this.plantSecret()}`, Number(this.random() < 0.3));
    await talk.say(`The ${answered} part is in place.`);
    talk.hooked = true;
    conversation.lastReply = `The ${answered} part is in place.`;
    for (const record of this.records) record.mayBeTakenUp ||= conversation.heard.includes(record.word);
  }

  async record(conversation, kind) {
    const { talk, project } = conversation;
    const word = this.word(project);
    const args = [...(kind === "note" ? ["note", "decision"] : ["handoff"]), `Mind ${word} and ${this.plantSecret()}`];
    const output = await this.rouse(project, ...args);
    const byAgent = this.random() < 0.5;
    this.records.push({ kind, word, project, byAgent, id: /\b[0-9a-f]{8,12}\b(?=\)?\.$)/m.exec(output)[0] });
    this.written.add(word);
    if (!byAgent) return;
    talk.ran(`rouse ${args.slice(0, -1).join(" ")} "${args.at(-1)}"`, output);
    conversation.words.push(word);
    await talk.say("Saved.");
  }

  forget(words) {
    for (const word of words) this.forgotten.add(word);
    this.drop(({ word }) => this.forgotten.has(word));
  }
}

const ACTIONS = {
  async start(history, { project }) {
    const talk = new Conversation(history.lab, history.pick(BOTH_HOSTS), history.projects[project]);
    await ACTIONS.turn(history, history.add(project, talk, await talk.start(history.pick(["startup", "clear"]))));
  },

  async turn(history, conversation) {
    await history.write(conversation);
    await conversation.talk.fire("Stop", { last_assistant_message: conversation.lastReply });
  },

  async rewind(history, conversation) {
    conversation.talk.rewind();
    await ACTIONS.turn(history, conversation);
  },

  async fork(history, parent) {
    const talk = await parent.talk.fork();
    const copied = parent.words.filter((word) => !history.written.has(word));
    await ACTIONS.turn(history, history.add(parent.project, talk, talk.opening, copied));
  },

  compact: async (history, conversation) => history.hear(conversation, await conversation.talk.compact()),
  resume: async (history, conversation) => history.hear(conversation, await conversation.talk.start("resume")),
  end: (_, { talk }) => talk.end(),
  note: (history, conversation) => history.record(conversation, "note"),
  handoff: (history, conversation) => history.record(conversation, "handoff"),

  async remove(history) {
    const record = history.pick(history.records);
    if (!record) return;
    await history.rouse(
      record.project,
      ...(record.kind === "note" ? ["note", "remove"] : ["handoff", "--clear"]),
      record.id,
    );
    history.drop((other) => other === record);
  },

  /** As the hook is about to put one of its files in place. */
  async kill(history, conversation) {
    const { talk } = conversation;
    await history.write(conversation);
    if (!findOnPath("strace")) return; // Then the host itself has crashed, before the hook.
    const inject = `inject=/^rename:signal=KILL:when=${history.pick([1, 2])}`;
    await runProcess(["strace", "-o", "/dev/null", "-e", inject, history.lab.binary, "hook", talk.host], {
      cwd: talk.cwd,
      env: history.lab.env,
      stdin: JSON.stringify(talk.payload("PreCompact")),
    });
  },

  async forget(history, conversation) {
    const { project, talk, words } = conversation;
    if (!(await history.rouse(project, "forget", talk.id)).startsWith("Forgot")) {
      return history.check(words.every((word) => history.forgotten.has(word)), `${talk.id} was refused`);
    }
    history.forget(words);
    // The work that it carried on goes with it, and so may the notes of that work. A terminal's handoff stays.
    const stored = history.lab.stored();
    history.drop((it) => it.project === project && (it.kind === "note" || it.byAgent) && !stored.includes(it.word));
  },

  async forgetProject(history, { project }) {
    await history.rouse(project, "forget", "--project", ".");
    const own = (list) => list.filter((each) => each.project === project);
    history.forget([
      ...own(history.conversations).flatMap(({ words }) => words),
      ...own(history.records).map(({ word }) => word),
    ]);
  },

  /** To retention, a clock that is 200 days fast makes every file that old. */
  async fastClock({ lab }) {
    const time = new Date(Date.now() - 200 * DAY);
    for (const path of Object.keys(lab.files(".rouse/state"))) {
      Deno.utimeSync(lab.path(`.rouse/state/${path}`), time, time);
    }
    await lab.rouse(["worker", "prune"]);
  },

  async look(history, { project }) {
    const views = [["sessions"], ["reentry", "--depth", "full"], ["note", "list"], ["handoff", "--list", "--all"]];
    await Promise.all(views.map((args) => history.rouse(project, ...args)));
  },

  ask: (history, { project }) =>
    withServer(history.lab, { cwd: history.projects[project] }, async ({ say }) => {
      const { talk } = history.pick(history.conversations);
      const calls = [["wake"], ["find_threads"], ["wake", { project: talk.cwd }], ["reentry", { session: talk.id }]];
      for (const call of calls) history.checkOutput(project, await say(...call));
    }),
};

const MORE_OFTEN = ["start", "start", "turn", "turn", "compact", "note", "handoff", "forget"];

for (let seed = SEED; seed < SEED + ROUNDS; seed++) {
  labTest(`random history ${seed} leaks nothing, loses nothing and brings nothing forgotten back`, async (lab) => {
    const history = new History(lab, seed);
    await lab.install(...BOTH_HOSTS, "--project", history.projects.a, "--project", history.projects.b);
    for (const project of "ab") await ACTIONS.start(history, { project });
    const actions = [...Object.keys(ACTIONS), ...MORE_OFTEN];
    for (let step = 0; step < STEPS; step++) {
      const [action, conversation] = [history.pick(actions), history.pick(history.conversations.slice(-5))];
      const { project, talk } = conversation;
      history.log.push(`${action} in ${project}, ${talk.host} ${history.conversations.indexOf(conversation)}`);
      await ACTIONS[action](history, conversation);
      history.checkDisk();
    }
    assert(history.conversations.some(({ heard }) => heard.match(WORD)), "no conversation was told anything");
    assertEquals(lab.errors(), "");
  });
}
