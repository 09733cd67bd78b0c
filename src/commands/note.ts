import { type Command, type Input, JSON_FLAG } from "../cli/command.ts";
import { openProject, requireConfig } from "../cli/context.ts";
import { print, printJson } from "../cli/output.ts";
import { columns } from "../platform/wrap.ts";
import { anchorChecker } from "../history/anchor.ts";
import { emptyBrief, latestBrief } from "../history/briefs.ts";
import { type Note, NOTE_KINDS } from "../history/notes.ts";
import { makeNote } from "../history/pin.ts";
import { UsageError } from "../platform/errors.ts";
import { isWritable } from "../platform/replace.ts";
import { didYouMean } from "../platform/suggest.ts";
import { WORKING_DIRECTORY } from "../platform/system.ts";
import { oneLine } from "../platform/text.ts";
import type { Config } from "../state/config.ts";
import { confineCommand } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { keepRecord, listRecords, RECORD_ID, recordFile, retireRecord } from "../state/records.ts";
import { removalOf, storeOrPrint } from "./store_or_print.ts";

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
    json: JSON_FLAG,
  },
  examples: [
    ['rouse note constraint "The orders table stays as it is"', "Pin a rule for this piece of work"],
    ['rouse note decision "Rows stream from a cursor" --at src/export.ts:12-30', "Pin a fact about some lines"],
    ["rouse note list", "This worktree's notes, with their ids and which are being delivered"],
    ["rouse note remove 3fa4c2d1", "Unpin one"],
  ],

  async run(input) {
    const [verb = "list", ...rest] = input.words;
    if (!VERBS.includes(verb)) {
      throw new UsageError(`"${verb}" is not a kind of note.${didYouMean(verb, VERBS) || ` Use ${VERBS.join(", ")}.`}`);
    }
    const config = await requireConfig(input.home);
    const project = await openProject(input.home, config);
    if (verb === "list") return list(input, config, project);
    confineCommand(input.home, { read: [project.worktree] });
    if (verb === "remove") remove(input, config, project, rest);
    else pin(input, config, project, verb as Note["about"], rest.join(" "));
  },
};

function pin(input: Input, config: Config, project: Project, about: Note["about"], text: string): void {
  const { home, value, has } = input;
  const at = value("at");
  const note = makeNote(home, project, about, text, at ? { at, folder: WORKING_DIRECTORY } : undefined);
  const saved = storeOrPrint(input, config, note, () => keepRecord(home, note));
  if (has("json")) printJson({ ...note, saved });
  else if (saved) print(`Pinned ${about} ${note.id}.`);
}

function remove(input: Input, config: Config, project: Project, ids: string[]): void {
  if (ids.length === 0) throw new UsageError("Say which note to remove: rouse note list shows the ids.");
  const { home } = input;
  const { worktree } = project;
  const known = listRecords(home, project, "note").map(({ id }) => id);
  // In a sandbox the note itself may still be on its way through the transcript.
  const mayArrive = (id: string) => RECORD_ID.test(id) && !isWritable(recordFile(home, { worktree, id }));
  const unknown = ids.find((id) => !known.includes(id) && !mayArrive(id));
  if (unknown !== undefined) throw new UsageError(`There is no note ${unknown} here. rouse note list shows the ids.`);
  for (const id of ids) {
    if (storeOrPrint(input, config, removalOf(id), () => retireRecord(home, { worktree, id }))) {
      print(`Removed note ${id}.`);
    }
  }
}

async function list({ home, has }: Input, config: Config, project: Project): Promise<void> {
  const reader = config.reflexes.thread === false ? undefined : latestBrief(home, config, project);
  confineCommand(home, { read: [project.worktree] }, reader?.access ?? {});
  // The very text that a start would give, so that the budget counts too.
  const thread = reader && ((await reader.read())?.section ?? await emptyBrief(home, config, project, reader.cards));
  const lines = thread?.body.split("\n") ?? [];
  const describe = anchorChecker(project.worktree);
  const notes = listRecords<Note>(home, project, "note").map(({ id, about: kind, text, at, anchor: place }) => {
    const anchor = place && describe(place);
    const line = `- ${oneLine(`${kind}: ${text}${anchor ? ` [${anchor}]` : ""}`)}`;
    return {
      id,
      kind,
      text,
      at,
      anchor,
      delivered: lines.some((each) => each.replace(/ \(\+\d+ more: .*\)$/, "") === line),
    };
  });
  if (has("json")) return printJson(notes);
  if (notes.length === 0) return print("No notes are pinned in this worktree.");
  print(columns(
    notes.map(({ id, kind, text, anchor, delivered }) => [
      id,
      delivered ? "delivered" : "not delivered",
      kind,
      anchor ? `${text} [${anchor}]` : text,
    ]),
    "",
  ));
  if (notes.some(({ delivered }) => !delivered)) {
    print("\nThe next start here gets the notes of the latest work, as far as thread.budget allows.");
  }
}
