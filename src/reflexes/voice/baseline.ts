// The style of the earliest replies under a core. It is kept, as numbers only, because the log rotates them away.
import type { Home } from "../../state/home.ts";
import { load, save } from "../../state/store.ts";
import { type LoggedReply, ownerOf, type SoulCore } from "./log.ts";
import { voiceFile } from "./notice.ts";
import { proseOf } from "./prose.ts";
import { isProfile, measure, type Profile, profileOf } from "./style.ts";

export const BASELINE_SIZE = 20;
export const SMALLEST_BASELINE = 8;

export interface Baseline {
  core: string;
  replies: number;
  /** When the last of them was written. */
  until: number;
  profile: Profile;
}

/** While the log is short, the baseline is its first half and is not stored. Undefined with too few replies. */
export function baselineFor(home: Home, core: SoulCore, replies: LoggedReply[]): Baseline | undefined {
  const kept = load<Baseline>(voiceFile(home, "baseline"));
  if (kept?.core === core.id && isProfile(kept.profile)) return kept;
  const earliest = replies.slice(0, Math.min(BASELINE_SIZE, Math.floor(replies.length / 2)));
  return earliest.length === BASELINE_SIZE ? keepBaseline(home, core, earliest) : baselineOf(core, earliest);
}

export function keepBaseline(home: Home, core: SoulCore, replies: LoggedReply[]): Baseline | undefined {
  const baseline = baselineOf(core, replies);
  if (baseline) save(voiceFile(home, "baseline"), { ...baseline, ...ownerOf(replies) });
  return baseline;
}

/** Retention erases by age, and a baseline that is still in use must not slide forward with the drift. */
export function renewBaseline(home: Home): void {
  const kept = load<Baseline>(voiceFile(home, "baseline"));
  if (kept) save(voiceFile(home, "baseline"), kept);
}

/** The replies after the baseline's last one, or all if that is not among them. */
export function repliesAfter<T extends LoggedReply>({ until }: Baseline, replies: T[]): T[] {
  return replies.slice(replies.findIndex(({ at }) => at === until) + 1);
}

function baselineOf(core: SoulCore, replies: LoggedReply[]): Baseline | undefined {
  const measures = replies.map(({ text }) => measure(proseOf(text))).filter((each) => each !== undefined);
  if (measures.length < SMALLEST_BASELINE) return undefined;
  return { core: core.id, replies: measures.length, until: replies.at(-1)!.at, profile: profileOf(measures) };
}
