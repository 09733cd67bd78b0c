import { type Command, type Input, JSON_FLAG } from "../cli/command.ts";
import { UsageError } from "../platform/errors.ts";
import { requireConfig, requireProject } from "../cli/context.ts";
import { columns, print, printJson, warn } from "../cli/output.ts";
import { didYouMean } from "../platform/suggest.ts";
import { isTerminal } from "../platform/stdio.ts";
import { now, randomId, WORKING_DIRECTORY } from "../platform/system.ts";
import { messageOf } from "../platform/text.ts";
import { confineCommand, type Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { keepRecord, listRecords, recordLine, type StoredRecord } from "../state/records.ts";
import { describeAnchor } from "../history/anchor.ts";
import { recentCards } from "../history/cards.ts";
import { type Note, NOTE_KINDS } from "../history/notes.ts";
import { makeNote } from "../history/pin.ts";

const VERBS = [...NOTE_KINDS, "list", "remove"];

export const command: Command = {
  summary: "Pin a fact to the thread, so that it always comes back",
  operands: "decision|constraint|dead-end|next TEXT, list, or remove ID...",
  operandChoices: VERBS,
  details:
    "It works from an agent's sandboxed shell too: the record that it prints is picked up from the transcript.\n" +
    "A note with --at is checked against the file each time it is shown: FRESH, MOVED or STALE.",
  flags: {
    at: { value: "FILE:START-END", about: "The lines that the note is about" },
    list: { about: "The same as rouse note list" },
    remove: { value: "ID", repeats: true, about: "The same as rouse note remove ID" },
    json: JSON_FLAG,
  },
  examples: [
    ['rouse note constraint "The orders table stays as it is"', "Pin a rule for this piece of work"],
    ['rouse note decision "Rows stream from a cursor" --at src/export.ts:12-30', "Pin a fact about some lines"],
    ["rouse note list", "This worktree's notes, with their ids"],
    ["rouse note remove 3fa4c2d1", "Unpin one"],
  ],

  async run(input) {
    const [verb = "list", ...rest] = input.has("remove") ? ["remove", ...input.values("remove")] : input.words;
    if (!VERBS.includes(verb)) {
      throw new UsageError(`"${verb}" is not a kind of note.${didYouMean(verb, VERBS) || ` Use ${VERBS.join(", ")}.`}`);
    }
    const project = requireProject(await requireConfig(input.home));
    confineCommand(input.home, { read: [project.worktree] });
    if (verb === "list") list(input, project);
    else if (verb === "remove") remove(input.home, project, rest);
    else pin(input, project, verb as Note["about"], rest.join(" "));
  },
};

function pin({ home, value, has }: Input, project: Project, about: Note["about"], text: string): void {
  const at = value("at");
  const note = makeNote(project, about, text, at ? { at, folder: WORKING_DIRECTORY } : undefined);
  if (!recentCards(home, project.repository).some(({ worktree, work }) => work && worktree === project.worktree)) {
    note.standing = true;
  }
  const stored = keep(home, note);
  if (has("json")) printJson(note);
  else print(`Pinned ${about} ${note.id}.`);
  if (!has("json") || !stored) printRecord(note, stored);
}

function remove(home: Home, { worktree, repository }: Project, ids: string[]): void {
  if (ids.length === 0) throw new UsageError("Say which note to remove: rouse note list shows the ids.");
  const known = listRecords(home, worktree, "note").map(({ id }) => id);
  for (const id of ids) {
    const removal: StoredRecord = { id: randomId(), kind: "removal", at: now(), text: id, worktree, repository };
    const stored = /^[0-9a-f]{8}$/.test(id) ? keep(home, removal) : true;
    // In a sandbox the note itself may still be on its way through the transcript.
    if (stored && !known.includes(id)) {
      throw new UsageError(`There is no note ${id} here. rouse note list shows the ids.`);
    }
    print(`Removed note ${id}.`);
    printRecord(removal, stored);
  }
}

function list({ home, has }: Input, { worktree }: Project): void {
  const notes = listRecords<Note>(home, worktree, "note")
    .map(({ id, about, text, at, anchor }) => ({
      id,
      kind: about,
      text,
      at,
      anchor: anchor && describeAnchor(anchor, worktree),
    }));
  if (has("json")) return printJson(notes);
  const rows = notes.map(({ id, kind, text, anchor }) => [id, kind, anchor ? `${text} [${anchor}]` : text]);
  print(notes.length > 0 ? columns(rows, "") : "No notes are pinned in this worktree.");
}

function keep(home: Home, record: StoredRecord): boolean {
  try {
    keepRecord(home, record);
    return true;
  } catch (error) {
    // A person's terminal leaves no transcript to pick the record up from.
    if (isTerminal("stdout")) warn(`rouse: not stored, unless an agent ran this command: ${messageOf(error)}`);
    return false;
  }
}

function printRecord(record: StoredRecord, stored: boolean): void {
  if (!stored || !isTerminal("stdout")) print(recordLine(record));
}
