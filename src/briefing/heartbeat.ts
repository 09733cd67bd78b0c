// The heartbeat is a view of the thread's cards, so it is current whether or not a conversation's end was announced.
// Only its rewrite by `heartbeat.command` has a file.
import { hostTitle } from "../hosts/table.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import { clip, oneLine, plural } from "../platform/text.ts";
import type { Home } from "../state/home.ts";
import { load, save } from "../state/store.ts";
import type { Card } from "../thread/cards.ts";

export interface Rewrite {
  repository: string;
  /** The newest of `conversations`. */
  conversation: string;
  conversations: string[];
  /** Of the cards that it was made from: it is shown only while they are unchanged. */
  basis: string;
  at: number;
  /** Absent until the command has succeeded. */
  text?: string;
}

const CONVERSATIONS = 4;
const GOAL_LENGTH = 100;

/** The cards that the heartbeat tells of, newest first. */
export function beatsOf(cards: Card[]): Card[] {
  return cards.filter(({ turns }) => turns > 0).slice(0, CONVERSATIONS);
}

/** `inThread` is the conversation whose goal the thread already gives. */
export function heartbeatLines(beats: Card[], when: (at: number) => string, inThread?: string): string {
  return beats.map(({ at, host, branch, turns, files, goal, conversation }) => {
    const edits = files.length > 0 ? "with edits" : "no edits";
    const subject = conversation === inThread ? "; see the thread" : goal && `: "${clip(oneLine(goal), GOAL_LENGTH)}"`;
    const place = `${hostTitle(host)}${branch ? ` on ${branch}` : ""}`;
    return `- ${when(at)}, ${place}, ${plural(turns, "turn")}, ${edits}${subject ?? ""}`;
  }).join("\n");
}

export function basisOf(beats: Card[]): string {
  return fingerprint(beats.map(({ conversation, turns, goal }) => `${conversation} ${turns} ${goal}`).join("\n"));
}

/** The rewrite of exactly these cards, finished or not. */
export function rewriteOf(home: Home, repository: string, beats: Card[]): Rewrite | undefined {
  const rewrite = load<Rewrite>(rewriteFile(home, repository));
  return rewrite?.basis === basisOf(beats) ? rewrite : undefined;
}

export function saveRewrite(home: Home, rewrite: Rewrite): void {
  save(rewriteFile(home, rewrite.repository), rewrite);
}

function rewriteFile(home: Home, repository: string): string {
  return join(home.state, "heartbeats", `${fingerprint(repository)}.json`);
}
