// One line for each other recent conversation in the repository.
import { hostTitle } from "../hosts/table.ts";
import { DAY, now } from "../platform/system.ts";
import { clip, describeAge } from "../platform/text.ts";
import type { Home } from "../state/home.ts";
import { type Card, hasEnded } from "./cards.ts";

export const RECENT = 3 * DAY;
const LISTED = 4;

/** `cards` are the others'. With `onlyOverlapping`, just those that edit one of `files`. */
export function neighbourLines(
  home: Home,
  cards: Card[],
  files: string[],
  worktree: string,
  onlyOverlapping: boolean,
): string[] {
  return cards.filter((card) => card.turns > 0 && card.goal && now() - card.at < RECENT)
    .map((card) => ({ card, shared: card.files.filter((file) => files.includes(file)) }))
    .filter(({ shared }) => shared.length > 0 || !onlyOverlapping)
    .sort((a, b) => Number(b.shared.length > 0) - Number(a.shared.length > 0))
    .slice(0, LISTED)
    .map(({ card, shared }) => {
      const both = shared.length > 0 ? ` Both edit: ${shared.slice(0, 5).join(", ")}` : "";
      return `${describeCard(home, card, worktree)}: ${clip(card.goal!, 140)}${both}`;
    });
}

/** As in `Codex, branch main, 2 hours ago, possibly still running`. */
export function describeCard(home: Home, card: Card, worktree: string): string {
  return [
    hostTitle(card.host),
    card.branch && `branch ${card.branch}`,
    card.worktree !== worktree && `in ${card.worktree}`,
    describeAge(now() - card.at),
    card.state !== "done" && !hasEnded(home, card) && now() - card.at < DAY && "possibly still running",
  ].filter(Boolean).join(", ");
}
