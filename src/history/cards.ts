// A small card for each of a repository's recent conversations, so that a start costs the same with 5,000 threads.
import { factsOf, listFolder, remove } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import { DAY, now } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import { Marks } from "../state/marks.ts";
import { type Place, sharesWork } from "../state/project.ts";
import { loadFolder } from "../state/folder.ts";
import { withFolder } from "../state/records.ts";
import { isFromLaterRelease, load, save } from "../state/store.ts";
import type { Conversation } from "./conversation.ts";
import { discardPrepared } from "./prepared.ts";

/** The most urgent first. `waiting`: the agent has asked something. */
export const WORK_STATES = ["failing", "waiting", "open", "done"] as const;
export type WorkState = typeof WORK_STATES[number];

export interface Card extends Conversation {
  /** How many bytes of the transcript were read: a longer transcript needs catching up. */
  cursor: number;
  /** The last activity; for an empty conversation, its start. */
  at: number;
  startedAt: number;
  turns: number;
  /** False for an empty conversation or a side question. */
  work: boolean;
  branch?: string;
  /** The title of the task in hand. */
  goal?: string;
  /** Only in a listing: the title of its first task, and a prefix of its session id that no other has. */
  firstGoal?: string;
  shortId?: string;
  /** How the last reply of that task began. */
  outcome?: string;
  /** The latest few, relative to the worktree. */
  files: string[];
  /** Absent on a card of the last release. */
  state?: WorkState;
  doneAt?: number;
  /** What the work left open, as it was said or run. */
  next?: string;
  /** The latest few of the conversations that it carries on. */
  continues?: string[];
  /** Set by `rouse resume` and `rouse import`: it is that worktree's work until newer work is done there. */
  resumed?: { at: number; worktree: string };
  /** Set for a run without a user that edited nothing. */
  isHeadless?: boolean;
}

const RECENT_LIMIT = 16;
const TOTAL_LIMIT = 48;

function cardsFolder(home: Home, repository?: string): string {
  return join(home.state, "recent", repository === undefined ? "." : fingerprint(repository));
}

export function cardFile(
  home: Home,
  { repository, conversation }: Pick<Conversation, "repository" | "conversation">,
): string {
  return join(cardsFolder(home, repository), `${conversation}.json`);
}

export function saveCard(home: Home, card: Card): void {
  save(cardFile(home, card), card);
}

/** Those whose work this place shares, newest first. `loaded` are the repository's, if they have been read. */
export function recentCards(home: Home, place: Omit<Place, "worktree">, loaded?: Card[]): Card[] {
  return (loaded ?? loadFolder<Card>(cardsFolder(home, place.repository)))
    .filter((card) => typeof card.at === "number" && Array.isArray(card.files))
    .filter((card) => !place.folder || sharesWork(withFolder(home, card), place))
    // Written under a fast clock, a card would stay the newest for as long as that clock was ahead.
    .map((card) => card.at > now() + DAY ? { ...card, at: Math.min(card.startedAt, now() - DAY) } : card)
    .sort((a, b) => b.at - a.at);
}

/** The files among a repository's cards that cannot be read. */
export function damagedCards(home: Home, repository: string): string[] {
  const folder = cardsFolder(home, repository);
  return listFolder(folder).map((name) => join(folder, name)).filter((path) =>
    path.endsWith(".json") && !load(path) && !isFromLaterRelease(path)
  );
}

/** Keeps the newest cards, and beyond them the newest work of each worktree and branch. The threads stay. */
export function trimCards(home: Home, cards: Card[]): void {
  const places = new Set<string>();
  let kept = 0;
  for (const card of cards) {
    const place = `${card.folder ?? card.worktree}\n${card.branch}`;
    const leadsItsPlace = card.resumed || (card.work && !places.has(place));
    if (card.work) places.add(place);
    if (kept < RECENT_LIMIT || (kept < TOTAL_LIMIT && leadsItsPlace)) kept++;
    else {
      remove(cardFile(home, card));
      discardPrepared(home, card.conversation);
    }
  }
}

/** Whether the transcript has grown since the card was written. */
export function isBehind({ transcript, cursor }: Card): boolean {
  return transcript !== undefined && (factsOf(transcript)?.size ?? 0) > cursor;
}

export const ENDED_MARK = "ended";

/** 0 when no end was seen. */
export function endedAt(home: Home, { conversation }: Pick<Card, "conversation">): number {
  return new Marks(home, conversation).get<{ at: number }>(ENDED_MARK)?.at ?? 0;
}

/** False also for a conversation that crashed: there is no test of liveness. */
export function hasEnded(home: Home, card: Pick<Card, "conversation" | "at">): boolean {
  return endedAt(home, card) >= Math.max(card.at, 1);
}
