import { type Command, JSON_FLAG } from "../../cli/command.ts";
import { openProject } from "../../cli/context.ts";
import { print, printJson } from "../../cli/output.ts";
import { absolutePath } from "../../cli/paths.ts";
import { cardOf } from "../../history/card_of.ts";
import { type Card, ENDED_MARK, recentCards, saveCard } from "../../history/cards.ts";
import { carryOn } from "../../history/carry_on.ts";
import { type Conversation, IMPORTED } from "../../history/conversation.ts";
import type { Note } from "../../history/notes.ts";
import { steer } from "../../history/steering.ts";
import { newThread, saveThread, type Thread } from "../../history/thread.ts";
import { forgottenAt } from "../../history/tombstones.ts";
import { UsageError } from "../../platform/errors.ts";
import { factsOf, readText } from "../../platform/files.ts";
import { fingerprint } from "../../platform/hash.ts";
import { parseObject } from "../../platform/json.ts";
import { resolve } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import { plural } from "../../platform/text.ts";
import { confineCommand, type Home } from "../../state/home.ts";
import type { Job } from "../../state/jobs.ts";
import { conversationKey, Marks } from "../../state/marks.ts";
import { findProject, placeOf, type Project, projectPaths } from "../../state/project.ts";
import { keepRecord } from "../../state/records.ts";
import { isInAgentsShell, ownCard } from "../agent_shell.ts";
import { configWithThread, threadText } from "../steer/work.ts";
import { instructionOf, storeOrPrint } from "../store_or_print.ts";
import { FORMAT_NAME, FORMAT_VERSION, type ThreadFile, threadSchema } from "./format.ts";

const SIZE_LIMIT = 8 << 20;

export const command: Command = {
  summary: "Make an exported thread the current work here",
  operands: "FILE",
  details: "The agent gets it labelled as imported history. It sets no standing note and no setting.",
  flags: { json: JSON_FLAG },
  examples: [["rouse import csv-export.json", "The next conversation here starts with it"]],
  async run(input) {
    const { home, words, has } = input;
    if (words.length !== 1) throw new UsageError("Give one file from rouse export, as in: rouse import thread.json");
    const config = await configWithThread(home);
    const project = await openProject(home, config);
    const path = absolutePath(words[0]!);
    confineCommand(home, { read: [path, ...projectPaths(project)] });
    const file = readThreadFile(path);
    let card: Card | undefined;
    const saved = storeOrPrint(input, config, { ...instructionOf("import", words[0]!), target: path }, () => {
      card = storeImport(home, project, file, ownCard(recentCards(home, project)));
    });
    if (has("json")) return printJson({ session: card?.session ?? null, goal: card?.goal ?? null, saved });
    if (!card) return;
    print(`Imported ${plural(file.turns.length, "turn")} and ${plural(file.notes.length, "note")} as ${card.session}.`);
    if (isInAgentsShell()) print(await threadText(home, config, project, card));
    else print(`The next conversation here carries on: ${card.goal ?? card.session}`);
  },
};

/** For an agent that ran the command in its sandbox. */
export const job: Job = ([conversation, worktree = "", path = "", at], home, config) => {
  const project = findProject(config, worktree);
  if (!project) return;
  confineCommand(home, { read: [path] });
  const heir = recentCards(home, project).find((card) => card.conversation === conversation);
  storeImport(home, { ...project, folder: heir?.folder }, readThreadFile(path), heir, Number(at));
};

function readThreadFile(path: string): ThreadFile {
  const refuse = (problem: string) => new UsageError(`${path} ${problem} Nothing was imported.`);
  const facts = factsOf(path);
  if (facts?.kind !== "file") throw refuse(facts ? "is not a file." : "does not exist.");
  const content = facts.size <= SIZE_LIMIT ? parseObject(readText(path)!) : undefined;
  if (content?.format !== FORMAT_NAME) throw refuse("is not a whole file from rouse export.");
  if (Number(content.version) > FORMAT_VERSION) throw refuse("is from a later release: run rouse update.");
  const { data, error } = threadSchema().safeParse(content);
  if (data) return data;
  throw refuse(`is damaged at ${error.issues[0]!.path.join(".")} (${error.issues[0]!.message}). Export it again.`);
}

function storeImport(home: Home, project: Project, file: ThreadFile, heir?: Conversation, at = now()): Card {
  const { host, branch, startedAt, lastAt, summary, goal } = file;
  // The same file again is the same thread.
  const session = fingerprint(JSON.stringify([project.worktree, file])).slice(0, 8) + IMPORTED;
  const conversation = conversationKey(host, session);
  const turns = file.turns.map((turn, index) => ({
    ...turn,
    number: Math.max(turn.number, index + 1),
    files: turn.files.map((edited) => ({ ...edited, path: resolve(project.worktree, edited.path) })),
  }));
  const thread: Thread = {
    ...newThread({ conversation, host, session, ...placeOf(project) }),
    forgottenAt: forgottenAt(home, { conversation, ...placeOf(project) }),
    fold: { turns, compactions: 0, startedAt, lastAt, branch, summary },
  };
  saveThread(home, thread);
  for (const [index, written] of file.notes.entries()) {
    const id = fingerprint(`${conversation} ${index}`).slice(0, 8);
    const note: Note = { ...written, id, kind: "note", conversation, ...placeOf(project) };
    keepRecord(home, note);
  }
  new Marks(home, conversation).set(ENDED_MARK, { at: now() });
  if (goal) steer(home, conversation, "goal", { at, text: goal });
  carryOn(home, thread, project.worktree, at, heir);
  const card = cardOf(home, thread);
  saveCard(home, card);
  return card;
}
