// A handoff is pending until a conversation that was shown it goes on to do some work.
import type { Home } from "../../state/home.ts";
import { Marks } from "../../state/marks.ts";
import { listRecords, retireRecord, type StoredRecord } from "../../state/records.ts";
import type { Card } from "../../history/cards.ts";
import { archive } from "./archive.ts";

/** For each handoff's id, how many turns the conversation had when it was shown. */
type Shown = Record<string, number>;

const SHOWN_MARK = "handoffs-shown";
const PENDING_LIMIT = 8;

export function shownTo(marks: Marks): Shown {
  return marks.get<{ shown?: Shown }>(SHOWN_MARK)?.shown ?? {};
}

export function noteShown(marks: Marks, ids: string[], turns: number): void {
  if (ids.length === 0) return;
  marks.set(SHOWN_MARK, { shown: { ...Object.fromEntries(ids.map((id) => [id, turns])), ...shownTo(marks) } });
}

export function isTakenUp(home: Home, id: string, cards: Card[]): boolean {
  const turnsWhenShown = (card: Card) => shownTo(new Marks(home, card.conversation))[id] ?? Infinity;
  return cards.some((card) => card.work && card.turns > turnsWhenShown(card));
}

export function hasHandoffs(home: Home, worktree: string): boolean {
  return listRecords(home, worktree, "handoff").length > 0;
}

/** Oldest first. Those that have been taken up, and the oldest of too many, are archived on the way. */
export function pendingHandoffs(home: Home, worktree: string, cards: Card[]): StoredRecord[] {
  const pending: StoredRecord[] = [];
  for (const handoff of listRecords(home, worktree, "handoff").reverse()) {
    if (pending.length < PENDING_LIMIT && !isTakenUp(home, handoff.id, cards)) pending.unshift(handoff);
    else {
      try {
        archiveHandoff(home, handoff);
      } catch { /* Where the home cannot be written, the next hook archives it. */ }
    }
  }
  return pending;
}

export function archiveHandoff(home: Home, handoff: StoredRecord): void {
  archive(home, "handoffs", handoff);
  retireRecord(home, handoff.worktree, handoff.id);
}
