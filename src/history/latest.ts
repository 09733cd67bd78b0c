import type { Card } from "./cards.ts";

/** The work that a new conversation here would pick up: that of this worktree, and of this branch if there is any. */
export function latestWork(cards: Card[], worktree: string, branch: string | undefined): Card | undefined {
  const here = cards.filter((card) => card.worktree === worktree && card.turns > 0);
  const working = here.filter((card) => card.work);
  return working.find((card) => card.branch === branch) ?? working[0] ??
    here.find(({ goal = "" }) => !/[?？؟]/.test(goal)) ?? here[0];
}
