// The tasks that changed a file, with what was asked and what the agent said about it.
import { basename } from "../../platform/path.ts";
import { clip, oneLine } from "../../platform/text.ts";
import { goalLine, goalOf } from "../fold/goal.ts";
import { sentencesOf } from "../fold/sentences.ts";
import { type Task, tasksOf } from "../fold/tasks.ts";
import type { Turn } from "../fold/types.ts";
import type { Archive } from "./archive.ts";
import { collectionsOf, isWantedFile, mayHaveEdited, type WantedFile } from "./edits.ts";
import type { PassageHeader } from "./passage_file.ts";
import { idShortener } from "./short_ids.ts";
import { outcomeIn, turnsOf } from "./turns.ts";

export interface Change {
  header: PassageHeader;
  /** For `rouse read`. */
  place: string;
  /** Of the task's last edit of the file. */
  at: number;
  path: string;
  request?: string;
  /** The agent's words on the way to the edit, or about the file afterwards. */
  reason?: string;
  outcome?: string;
}

const [REQUEST_LENGTH, REASON_LENGTH] = [300, 320];
/** What was said more passages than this before an edit was about something else. */
const LEAD_IN = 4;
/** A remark shorter than this usually just announces the edit. */
const SHORTEST_REASON = 80;

/** Newest first. `hasMore` says that there may be older ones. */
export function changesOf(archive: Archive, file: WantedFile, limit: number): { changes: Change[]; hasMore: boolean } {
  const shorten = idShortener(archive.sessions);
  const changes: Change[] = [];
  for (const document of mayHaveEdited(collectionsOf(archive), file).sort((a, b) => b.lastAt - a.lastAt)) {
    if (changes.filter(({ at }) => at > document.lastAt).length > limit) break;
    const { header, slice } = archive.open(document);
    for (const task of tasksOf({ turns: turnsOf(slice()) })) {
      const editsIn = ({ files }: Turn) => files.filter(({ path }) => isWantedFile(file, path));
      const editing = task.turns.filter((turn) => editsIn(turn).length > 0);
      if (editing.length === 0) continue;
      const [first, last] = [editsIn(editing[0]!)[0]!, editsIn(editing.at(-1)!).at(-1)!];
      // A fork holds a copy of its parent's turns.
      if (last.at > 0 && changes.some(({ at, path }) => at === last.at && path === last.path)) continue;
      const goal = goalOf(upTo(task, editing[0]!));
      const reason = reasonFor(editing[0]!, first.path, first.offset);
      const outcome = outcomeIn(editing);
      changes.push({
        header,
        place: `${shorten(header.session)}:${first.offset + 1}`,
        at: last.at || header.modified,
        path: last.path,
        request: goal && goalLine(goal, REQUEST_LENGTH),
        reason,
        outcome: outcome && reason?.includes(outcome.slice(0, 60)) ? undefined : outcome,
      });
    }
  }
  return { changes: changes.sort((a, b) => b.at - a.at).slice(0, limit), hasMore: changes.length > limit };
}

function upTo({ requests, turns }: Task, last: Turn): Task {
  const isEarlier = ({ offset }: Turn) => offset <= last.offset;
  return {
    turns: turns.filter(isEarlier),
    requests: requests.filter(({ turns }) => isEarlier(turns[0]))
      .map(({ turns: [first, ...later] }) => ({ turns: [first, ...later.filter(isEarlier)] })),
  };
}

function reasonFor({ replies }: Turn, path: string, edit: number): string | undefined {
  const before = replies.findLast(({ offset }) => offset < edit && offset >= edit - LEAD_IN)?.text ?? "";
  const naming = replies.toReversed().flatMap(({ text }) => {
    const sentences = sentencesOf(text).filter(({ isCode }) => !isCode);
    const at = sentences.findIndex((sentence) => sentence.text.includes(basename(path)));
    if (at < 0) return [];
    // A heading or the head of a list names the file, and what follows says the rest.
    const isBare = sentences[at]!.text.length < path.length + SHORTEST_REASON / 2;
    return [sentences.slice(at, at + (isBare ? 3 : 1)).map(({ text }) => text).join("")];
  });
  const remarks = [before, ...naming].map(oneLine);
  return clip(remarks.find(({ length }) => length >= SHORTEST_REASON) ?? remarks.find(Boolean) ?? "", REASON_LENGTH) ||
    undefined;
}
