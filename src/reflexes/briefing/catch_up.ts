// A conversation that crashed left its last turn, and any handoff from a sandbox, only in its transcript. The thread
// catches up too, but on some hosts in another process, too late for the briefing.
import { factsOf } from "../../platform/files.ts";
import type { Home } from "../../state/home.ts";
import { type Card, hasEnded } from "../../history/cards.ts";
import { isCurrent, loadPrepared } from "../../history/prepared.ts";

const CONVERSATIONS = 3;
/** More new bytes than this are left to the thread. */
const BYTE_LIMIT = 2 << 20;

/** The recent conversations that never announced their end, and whose transcripts have grown. */
export function unfinished(home: Home, cards: Card[]): Card[] {
  return cards.slice(0, CONVERSATIONS).filter((card) => {
    const gain = card.transcript ? (factsOf(card.transcript)?.size ?? 0) - card.cursor : 0;
    return gain > 0 && gain <= BYTE_LIMIT && !hasEnded(home, card);
  });
}

/** Brings these cards up to date, in place too. Needs read access to their transcripts. */
export async function catchUp(home: Home, cards: Card[], budget: number): Promise<void> {
  for (const card of cards) {
    const prepared = loadPrepared(home, card, budget);
    if (prepared?.bytes === card.cursor && await isCurrent(prepared)) continue;
    await (await import("../../history/prepare.ts")).catchUp(home, card, budget);
  }
}
