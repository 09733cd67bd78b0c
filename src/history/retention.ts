// Once a day, at a start, the worker erases what is older than `thread.retentionDays`.
import { factsOf } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import { DAY, now } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import { load, save } from "../state/store.ts";

/** A gap this long since the last time is more likely a wrong clock than an absence, and erases nothing. */
const IMPLAUSIBLE_GAP = 730 * DAY;

export async function pruneWhenDue(home: Home): Promise<void> {
  const stamp = join(home.state, "pruned.json");
  const gap = now() - (factsOf(stamp)?.modified ?? 0);
  if (Math.abs(gap) < DAY) return;
  save(stamp, {});
  if (gap > 0 && gap < IMPLAUSIBLE_GAP) (await import("../state/jobs.ts")).startJob(home, "prune");
}

/** Holds the time at which retention last erased a repository's threads. */
export function prunedFile(home: Home, repository: string): string {
  return join(home.state, "pruned", `${fingerprint(repository)}.json`);
}

/** A fast clock looks like a long absence, until it is set right. The transcripts can then give the threads back. */
export function wasPrunedEarly(home: Home, repository: string): boolean {
  return (load<{ at: number }>(prunedFile(home, repository))?.at ?? 0) > now() + DAY;
}
