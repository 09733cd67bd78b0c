import { isTerminal, writeError } from "../platform/stdio.ts";
import { now } from "../platform/system.ts";
import type { Progress } from "../history/search/catalogue.ts";

/** A scan with fewer new files than this is silent, unless it drags on. */
const QUIET_FILES = 100;
const QUIET_MS = 1_000;
const BAR_WIDTH = 20;
const CLEAR_LINE = "\r\x1b[K";

/** Shows on standard error how far a scan is: one line that rewrites itself on a terminal, else a line now and then. */
export async function withProgress<T>(scan: (onProgress: Progress) => Promise<T>): Promise<T> {
  const live = isTerminal("stderr");
  const interval = live ? 100 : 5_000;
  const startedAt = now();
  let files = 0;
  let shownAt = 0;
  try {
    return await scan((done, total) => {
      if ((++files < QUIET_FILES && now() - startedAt < QUIET_MS) || now() - shownAt < interval) return;
      const line = `Reading new transcripts: ${done} of ${total}`;
      const bar = "█".repeat(BAR_WIDTH * done / total).padEnd(BAR_WIDTH, "░");
      writeError(live ? `${CLEAR_LINE}${bar} ${line}` : `${line}\n`);
      shownAt = now();
    });
  } finally {
    if (live && shownAt) writeError(CLEAR_LINE);
  }
}
