import type { Home } from "../state/home.ts";
import type { StoredRecord } from "../state/records.ts";
import { listRecords } from "../state/records.ts";
import type { Fold } from "./fold.ts";
import type { Thread } from "./thread.ts";

export const NOTE_KINDS = ["decision", "constraint", "dead-end", "next"] as const;

export interface Note extends StoredRecord {
  kind: "note";
  about: typeof NOTE_KINDS[number];
}

/** A conversation together with the earlier ones whose work it carries on. */
export interface Work {
  fold: Fold;
  /** The conversations that it continues, oldest first. */
  lineage: string[];
  notes: Note[];
}

export function workOf(home: Home, thread: Thread): Work {
  return { fold: thread.fold, lineage: [], notes: listRecords<Note>(home, thread.worktree, "note") };
}
