// The cheap half of noticing a merge: git is asked only when a branch has moved since the last look.
import { factsOf } from "../platform/files.ts";
import type { Home } from "../state/home.ts";
import { Marks } from "../state/marks.ts";
import type { Project } from "../state/project.ts";
import { swallow } from "../state/swallow.ts";
import type { Card } from "./cards.ts";

const CHECKED_MARK = "merge-checked";
/** Git moves a branch by renaming a file into one of these. */
const REF_FOLDERS = ["refs/heads", "refs/remotes/origin", "reftable"];

/** Marks the card's work as done, in place too, if it has been merged. Needs `run`. */
export async function noticeMerge(home: Home, { checkout, worktree }: Project, card: Card): Promise<void> {
  if (!checkout || !card.work || card.state === "done" || card.worktree !== worktree) return;
  const movedAt = Math.max(...REF_FOLDERS.map((name) => factsOf(`${checkout.commonDir}/${name}`)?.modified ?? 0));
  const marks = new Marks(home, card.conversation);
  if (movedAt < card.startedAt || marks.get<{ movedAt: number }>(CHECKED_MARK)?.movedAt === movedAt) return;
  await swallow(home, "merge", async () => {
    if (await (await import("./merge.ts")).closeIfMerged(home, checkout, card)) marks.set(CHECKED_MARK, { movedAt });
  });
}
