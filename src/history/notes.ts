// Facts pinned with `rouse note`.
import type { Home } from "../state/home.ts";
import type { Place } from "../state/project.ts";
import { listRecords, type StoredRecord } from "../state/records.ts";
import { load } from "../state/store.ts";
import type { Anchor } from "./anchor.ts";
import { type Card, cardFile } from "./cards.ts";
import { holdsWork } from "./fold/views.ts";
import { loadThread } from "./thread.ts";

export const NOTE_KINDS = ["decision", "constraint", "dead-end", "next"] as const;

export const NOTE_LIMIT = 1_000;

export interface Note extends StoredRecord {
  kind: "note";
  about: typeof NOTE_KINDS[number];
  anchor?: Anchor;
  /** Set when the worktree had no thread, or its threads have expired: it is for whatever work comes. */
  standing?: boolean;
}

/**
 * The notes of a piece of work: those its conversations made, and those made since it began from a terminal or in a
 * side conversation.
 */
export function notesOf(home: Home, place: Place, conversations: string[], startedAt: number): Note[] {
  const known = new Map<string, boolean>();
  const isOfOtherWork = ({ conversation }: Note) => {
    if (conversation === undefined) return false;
    if (!known.has(conversation)) known.set(conversation, didWork(home, place.repository, conversation));
    return known.get(conversation);
  };
  return listRecords<Note>(home, place, "note").filter((note) => {
    if (note.conversation !== undefined && conversations.includes(note.conversation)) return true;
    return (note.standing || note.at >= startedAt) && !isOfOtherWork(note);
  });
}

// Only the latest conversations have a card.
function didWork(home: Home, repository: string, conversation: string): boolean {
  const card = load<Card>(cardFile(home, { repository, conversation }));
  const thread = card ? undefined : loadThread(home, conversation);
  return card?.work ?? (thread !== undefined && holdsWork(thread.fold));
}
