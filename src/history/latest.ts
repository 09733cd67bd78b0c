import { readBranch } from "../platform/git.ts";
import { now } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { type Card, endedAt } from "./cards.ts";

const JUST_ENDED_MS = 10_000;
const LOOKED_AT = 5;

/** After a `/clear`, the conversation that has just ended comes before a newer one in another terminal. */
export function justCleared(home: Home, cards: Card[], worktree: string): Card | undefined {
  const ended = cards.filter((card) => card.worktree === worktree && card.work).slice(0, LOOKED_AT)
    .map((card) => ({ card, at: endedAt(home, card) })).sort((a, b) => b.at - a.at)[0];
  const isOverruled = cards.some(({ resumed }) =>
    ended && resumed?.worktree === worktree && resumed.at > ended.card.at
  );
  return ended && !isOverruled && now() - ended.at < JUST_ENDED_MS ? ended.card : undefined;
}

export function latestWorkIn(cards: Card[], { worktree, checkout }: Project): Card | undefined {
  return latestWork(cards, worktree, checkout && readBranch(checkout));
}

/** The work that a new conversation here would pick up: that of this worktree, and of this branch if there is any. */
export function latestWork(cards: Card[], worktree: string, branch: string | undefined): Card | undefined {
  const here = cards.filter((card) => card.worktree === worktree && card.turns > 0);
  const working = here.filter((card) => card.work);
  let resumed: Card | undefined;
  for (const card of cards) {
    const toBeat = resumed?.resumed?.at ?? working[0]?.at ?? 0;
    if (card.resumed?.worktree === worktree && card.resumed.at >= toBeat) resumed = card;
  }
  return resumed ?? working.find((card) => card.branch === branch) ?? working[0] ??
    here.find(({ goal = "", isHeadless }) => !isHeadless && !/[?？؟]/.test(goal)) ??
    here.find(({ isHeadless }) => !isHeadless) ?? here[0];
}
