// How cold a thread is, and so how much must be told to pick it up. Hooks use it too, so it stays light.
import { DAY } from "../platform/system.ts";

export const DEPTHS = ["L1", "L2", "L3", "full"] as const;

export type Depth = typeof DEPTHS[number];
type Band = "fresh" | "warm" | "deep" | "cold";

export interface Dormancy {
  /** From 0 to 1, in hundredths. */
  score: number;
  band: Band;
  /** To the nearest day. */
  days: number;
  foreign: boolean;
  depth: Depth;
}

const DAYS_UNTIL_COLD = 21;
const FOREIGN_POINTS = 30;

export function dormancyOf(ageMilliseconds: number, foreign: boolean): Dormancy {
  const age = ageMilliseconds > 0 ? ageMilliseconds : 0;
  // One division of whole numbers, so that an exact half is seen as one and rounds up.
  const points = Math.min(100, Math.round(age * 100 / (DAYS_UNTIL_COLD * DAY)) + (foreign ? FOREIGN_POINTS : 0));
  return { score: points / 100, days: Math.round(age / DAY), foreign, ...bandOf(points) };
}

function bandOf(points: number): Pick<Dormancy, "band" | "depth"> {
  if (points < 25) return { band: "fresh", depth: "L1" };
  if (points < 55) return { band: "warm", depth: "L2" };
  return points <= 80 ? { band: "deep", depth: "L3" } : { band: "cold", depth: "full" };
}

/** One line of JSON. Written by hand because the score always has two decimals. */
export function dormancyLine({ score, band, days, foreign, depth }: Dormancy): string {
  const signals = { mtime_days: days, foreign_author: foreign };
  const rest = JSON.stringify({ band, age_days: days, foreign, recommended_depth: depth, signals });
  return `{"score":${score.toFixed(2)},${rest.slice(1)}`;
}
