// What either scorer says about a sample of replies.
import type { LoggedReply } from "./log.ts";

/** The verdict rests on this many of the newest replies. */
export const RECENT = 20;
/** Fewer than this give no verdict. */
export const FEWEST = 5;
const PERIOD = 10;
const FEWEST_OFF = 3;
const SHARE_OFF = 0.2;

export interface DriftReport {
  verdict: "steady" | "drifting" | "too few replies";
  scorer: "built-in" | "drift.command";
  /** How many replies the verdict rests on. */
  sample: number;
  /** Why the verdict is "drifting", in Rouse's own words and the core's: never a reply's or a judge's. */
  findings: string[];
  /** Oldest first. */
  trend: Period[];
  /** Worst first. */
  responsible: (LoggedReply & { reasons: string[] })[];
  /** Of the built-in scorer: what it read in the core, and the sample's distance from the baseline, if there is one. */
  bans?: string[];
  style?: { distance: number; limit: number; baseline: number };
}

interface Period {
  from: number;
  to: number;
  replies: number;
  /** How many broke a ban, or were judged out of voice. */
  off: number;
  distance?: number;
}

/** Runs of ten, counted back from the newest. */
export function periodsOf<T extends LoggedReply>(
  replies: T[],
  score: (run: T[]) => Pick<Period, "off" | "distance">,
): Period[] {
  const periods: Period[] = [];
  for (let end = replies.length; end > 0; end -= PERIOD) {
    const run = replies.slice(Math.max(0, end - PERIOD), end);
    periods.unshift({ from: run[0]!.at, to: run.at(-1)!.at, replies: run.length, ...score(run) });
  }
  return periods;
}

/** One slip is not drift. */
export function isHabit(off: number, sample: number): boolean {
  return sample >= FEWEST && off >= FEWEST_OFF && off >= sample * SHARE_OFF;
}

export function verdictOf(findings: string[], sample: number): DriftReport["verdict"] {
  return sample < FEWEST ? "too few replies" : findings.length > 0 ? "drifting" : "steady";
}
