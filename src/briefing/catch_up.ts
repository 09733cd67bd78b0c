// A conversation that crashed left its last turn, and any handoff from a sandbox, only in its transcript. The thread
// catches up too, but on some hosts in another process, too late for the briefing.
import { factsOf } from "../platform/files.ts";
import type { Home } from "../state/home.ts";
import { type Card, hasEnded } from "../thread/cards.ts";

const CONVERSATIONS = 3;
/** More new bytes than this are left to the thread. */
const BYTE_LIMIT = 2 << 20;

/** The recent conversations that never announced their end. */
export function unfinished(home: Home, cards: Card[]): Card[] {
  return cards.slice(0, CONVERSATIONS).filter((card) => card.transcript && !hasEnded(home, card));
}

/** Needs read access to the cards' transcripts. Returns whether any had grown. */
export async function catchUp(home: Home, cards: Card[]): Promise<boolean> {
  const grown = cards.filter(({ transcript, cursor }) => {
    const gain = (factsOf(transcript!)?.size ?? 0) - cursor;
    return gain > 0 && gain <= BYTE_LIMIT;
  });
  for (const card of grown) await (await import("../thread/sync.ts")).syncThread(home, card, { limit: BYTE_LIMIT });
  return grown.length > 0;
}
