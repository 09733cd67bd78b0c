import { type Command, type Input, JSON_FLAG } from "../../cli/command.ts";
import { openProject, requireConfig } from "../../cli/context.ts";
import { print, printJson } from "../../cli/output.ts";
import { type Note, NOTE_KINDS } from "../../history/notes.ts";
import { makeGlobalNote, makeNote } from "../../history/pin.ts";
import { UsageError } from "../../platform/errors.ts";
import { isWritable } from "../../platform/replace.ts";
import { didYouMean } from "../../platform/suggest.ts";
import { tildePath, WORKING_DIRECTORY } from "../../platform/system.ts";
import type { Config } from "../../state/config.ts";
import { confineCommand, type Home } from "../../state/home.ts";
import { findProject, type Project } from "../../state/project.ts";
import {
  keepRecord,
  listRecords,
  RECORD_ID,
  recordFile,
  retireRecord,
  type StoredRecord,
} from "../../state/records.ts";
import { isInAgentsShell } from "../agent_shell.ts";
import { instructionOf, storeOrPrint } from "../store_or_print.ts";
import { asStanding, isGlobal, standingNotes } from "../../history/standing_notes.ts";
import { list } from "./list.ts";

const VERBS = [...NOTE_KINDS, "list", "remove"];

export const command: Command = {
  summary: "Pin a fact to this work, or a preference to all of it",
  operands: "decision|constraint|dead-end|next TEXT, list, or remove ID...",
  operandChoices: VERBS,
  details:
    "It works from an agent's sandboxed shell too: the record that it prints is picked up from the transcript.\n" +
    "A note with --at is checked against the file each time it is shown: FRESH, MOVED or STALE.",
  flags: {
    at: { value: "FILE:START-END", about: "The lines that the note is about" },
    always: { about: "For every conversation in this repository and its worktrees, whatever the task" },
    global: { about: "For every project. An agent cannot pin or remove these" },
    json: JSON_FLAG,
  },
  examples: [
    ['rouse note constraint "The orders table stays as it is"', "Pin a rule for this piece of work"],
    ['rouse note decision "Rows stream from a cursor" --at src/export.ts:12-30', "Pin a fact about some lines"],
    ['rouse note constraint "Always use pnpm" --always', "Pin a preference that outlasts the task"],
    ["rouse note list", "This worktree's notes, with their ids and which are being delivered"],
    ["rouse note remove 3fa4c2d1", "Unpin one"],
  ],

  async run(input) {
    const [verb = "list", ...rest] = input.words;
    if (!VERBS.includes(verb)) {
      throw new UsageError(`"${verb}" is not a kind of note.${didYouMean(verb, VERBS) || ` Use ${VERBS.join(", ")}.`}`);
    }
    if (["at", "always", "global"].filter(input.has).length > 1) {
      throw new UsageError("Give only one of --at, --always and --global.");
    }
    const config = await requireConfig(input.home);
    // Global notes can be kept from any folder.
    const isAnywhere = (input.has("global") || verb === "list" || verb === "remove") &&
      !findProject(config, WORKING_DIRECTORY);
    const project = isAnywhere && (input.has("global") || standingNotes(input.home)[0])
      ? undefined
      : await openProject(input.home, config);
    if (verb === "list") return list(input, config, project);
    confineCommand(input.home, { read: project ? [project.worktree] : [] });
    if (verb === "remove") remove(input, config, project, rest);
    else if (input.has("global")) pinEverywhere(input, verb as Note["about"], rest.join(" "));
    else pin(input, config, project!, verb as Note["about"], rest.join(" "));
  },
};

function pin(input: Input, config: Config, project: Project, about: Note["about"], text: string): void {
  const { home, value, has } = input;
  const at = value("at");
  const made = makeNote(home, project, about, text, at ? { at, folder: WORKING_DIRECTORY } : undefined);
  const note = has("always") ? asStanding(made, isInAgentsShell()) : made;
  const where = has("always") ? ` for every conversation in ${tildePath(project.folder ?? project.repository)}` : "";
  const saved = storeOrPrint(input, config, note, () => keepRecord(home, note));
  if (has("json")) printJson({ ...note, saved });
  else if (saved) print(`Pinned ${about} ${note.id}${where}.`);
}

function pinEverywhere({ home, has }: Input, about: Note["about"], text: string): void {
  const note = makeGlobalNote(about, text);
  requireUser(home, note);
  keepRecord(home, note);
  if (has("json")) printJson({ ...note, saved: true });
  else print(`Pinned ${about} ${note.id} for every project.`);
}

// An agent that one repository has misled must not reach the others.
function requireUser(home: Home, note: StoredRecord): void {
  if (!isInAgentsShell() && isWritable(recordFile(home, note))) return;
  throw new UsageError(
    `Only the user can change global notes, in a terminal of their own that may write to ${tildePath(home.state)}. ` +
      "Nothing was changed. For this repository alone, use --always.",
  );
}

function remove(input: Input, config: Config, project: Project | undefined, ids: string[]): void {
  if (ids.length === 0) throw new UsageError("Say which note to remove: rouse note list shows the ids.");
  const { home } = input;
  const known = [...standingNotes(home, project), ...project ? listRecords(home, project, "note") : []];
  const notes = ids.map((id) => {
    const note = known.find((each) => each.id === id);
    if (note && isGlobal(note)) requireUser(home, note);
    if (note) return note;
    // In a sandbox the note itself may still be on its way through the transcript.
    const key = project && RECORD_ID.test(id) ? { worktree: project.worktree, id } : undefined;
    if (key && !isWritable(recordFile(home, key))) return key;
    throw new UsageError(`There is no note ${id} here. rouse note list shows the ids.`);
  });
  for (const note of notes) {
    if (storeOrPrint(input, config, instructionOf("removal", note.id), () => retireRecord(home, note))) {
      print(`Removed note ${note.id}.`);
    }
  }
}
