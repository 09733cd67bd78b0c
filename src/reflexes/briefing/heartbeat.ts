// The heartbeat is a view of the thread's cards, so it is current whether or not a conversation's end was announced.
// Only its rewrite by `heartbeat.command` has a file.
import { hostTitle } from "../../hosts/table.ts";
import { fingerprint } from "../../platform/hash.ts";
import { join } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import { clip, oneLine, plural } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import type { Place } from "../../state/project.ts";
import { load, save } from "../../state/store.ts";
import type { Card } from "../../history/cards.ts";
import { RECENT } from "../../history/neighbours.ts";

/** It names no single conversation, so `rouse forget` erases it with any of the repository's. */
interface Rewrite {
  repository: string;
  folder?: string;
  /** Of the cards that it was made from: it is shown only while they are unchanged. */
  basis: string;
  at: number;
  /** Absent until the command has succeeded. */
  text?: string;
}

const CONVERSATIONS = 4;
const GOAL_LENGTH = 100;
const FILES_NAMED = 3;

/** The cards that the heartbeat tells of, newest first. */
export function beatsOf(cards: Card[]): Card[] {
  const beats = cards.filter(({ turns }) => turns > 0);
  // A job that runs every hour must not push out what people did.
  const firstRun = beats.find(({ isHeadless }) => isHeadless);
  return beats.filter((card) => !card.isHeadless || card === firstRun).slice(0, CONVERSATIONS);
}

/** With `thread`, the card of the work that the thread tells, whatever the thread says already is left out. */
export function heartbeatLines(beats: Card[], when: (at: number) => string, thread?: Card): string {
  const done = beats.flatMap(({ state, conversation, continues = [] }) =>
    state === "done" ? [conversation, ...continues] : []
  );
  return beats.map(({ at, host, branch, turns, files, goal, outcome, conversation }) => {
    const edited = files.filter((file) => !thread?.files.includes(file)).reverse();
    const isTold = thread && (goal === thread.goal || now() - at < RECENT);
    const facts = [
      `${hostTitle(host)}${branch ? ` on ${branch}` : ""}`,
      plural(turns, "turn"),
      conversation === thread?.conversation && thread.state !== "done" && "the work in the thread",
      goal && !isTold && `"${clip(oneLine(goal), GOAL_LENGTH)}"`,
      edited.length > 0 && `edited ${edited.slice(0, FILES_NAMED).join(", ")}${edited[FILES_NAMED] ? " and more" : ""}`,
      done.includes(conversation)
        ? "done"
        : outcome && conversation !== thread?.conversation && `outcome: "${outcome}"`,
    ];
    return `- ${when(at)}: ${facts.filter(Boolean).join(", ")}`;
  }).join("\n");
}

export function basisOf(beats: Card[]): string {
  return fingerprint(
    beats.map(({ conversation, turns, goal, doneAt = "" }) => `${conversation} ${turns} ${goal}${doneAt}`).join("\n"),
  );
}

/** The rewrite of exactly these cards, finished or not. */
export function rewriteOf(home: Home, repository: string, beats: Card[]): Rewrite | undefined {
  const rewrite = load<Rewrite>(rewriteFile(home, repository));
  return rewrite?.basis === basisOf(beats) ? rewrite : undefined;
}

/** Starts the job once for each state of the cards, so a failing command is not tried at every start. */
export async function requestRewrite(home: Home, { repository, folder }: Place, cards: Card[]): Promise<void> {
  const beats = beatsOf(cards);
  if (beats.length === 0 || rewriteOf(home, repository, beats)) return;
  saveRewrite(home, { repository, folder, basis: basisOf(beats), at: now() });
  (await import("../../state/jobs.ts")).startJob(home, "heartbeat", repository, ...(folder ? [folder] : []));
}

export function saveRewrite(home: Home, rewrite: Rewrite): void {
  save(rewriteFile(home, rewrite.repository), rewrite);
}

function rewriteFile(home: Home, repository: string): string {
  return join(home.state, "heartbeats", `${fingerprint(repository)}.json`);
}
