// The built-in score: pure and deterministic.
import { bansIn } from "./bans.ts";
import { type Baseline, repliesAfter, SMALLEST_BASELINE } from "./baseline.ts";
import type { LoggedReply, SoulCore } from "./log.ts";
import { proseOf } from "./prose.ts";
import { type DriftReport, isHabit, periodsOf, RECENT, verdictOf } from "./report.ts";
import { describeShift, type Deviation, deviationOf, distanceOf, meanDeviation, measure } from "./style.ts";

/** In standard deviations of the baseline. */
const NOTABLE_SHIFT = 1;
const IN_TREND = 80;
const NAMED_BANS = 3;

interface Scored extends LoggedReply {
  broken: string[];
  deviation?: Deviation;
}

export function scoreBuiltIn(core: SoulCore, replies: LoggedReply[], baseline: Baseline | undefined): DriftReport {
  const bans = bansIn(core.text);
  const scored = replies.slice(-IN_TREND).map((reply): Scored => {
    const prose = proseOf(reply.text);
    const measures = baseline && measure(prose);
    const broken = bans.filter((ban) => ban.isBrokenBy(prose)).map(({ name }) => name);
    return { ...reply, broken, deviation: measures && deviationOf(measures, baseline.profile) };
  });
  const recent = scored.slice(-RECENT);
  const compared = baseline ? repliesAfter(baseline, recent) : [];
  const shift = shiftOf(compared);
  const limit = baseline ? distanceLimit(baseline.replies, compared.length) : Infinity;
  const moved = shift && distanceOf(shift) >= limit ? shift : undefined;

  const findings: string[] = [];
  const off = countOff(recent);
  if (isHabit(off, recent.length)) {
    findings.push(
      `${off} of the last ${recent.length} replies use what the soul core rules out (${commonest(recent)})`,
    );
  }
  if (moved) {
    findings.push(
      `the style has left that of the earliest replies (${describeShift(moved, NOTABLE_SHIFT).join(", ")})`,
    );
  }

  const reasonsFor = (reply: Scored) => [
    ...reply.broken,
    ...(moved && reply.deviation && compared.includes(reply) ? describeShift(moved, limit, reply.deviation) : []),
  ];
  return {
    verdict: verdictOf(findings, recent.length),
    scorer: "built-in",
    sample: recent.length,
    findings,
    trend: periodsOf(scored, (run) => ({ off: countOff(run), distance: rounded(shiftOf(run)) })),
    responsible: recent.toReversed()
      .map((reply) => ({
        at: reply.at,
        conversation: reply.conversation,
        text: reply.text,
        reasons: reasonsFor(reply),
      }))
      .filter(({ reasons }) => reasons.length > 0)
      .sort((a, b) => b.reasons.length - a.reasons.length),
    bans: bans.map(({ name }) => name),
    style: shift && { distance: rounded(shift)!, limit, baseline: baseline!.replies },
  };
}

/** A notable shift plus the standard error of comparing so many replies: 1.3 for twenty with twenty. */
function distanceLimit(earliest: number, recent: number): number {
  return Math.round((NOTABLE_SHIFT + Math.sqrt(1 / earliest + 1 / recent)) * 10) / 10;
}

function shiftOf(replies: Scored[]): Deviation | undefined {
  const deviations = replies.map(({ deviation }) => deviation).filter((each) => each !== undefined);
  return deviations.length >= SMALLEST_BASELINE ? meanDeviation(deviations) : undefined;
}

// Round down, so that a distance under the limit is never shown as equal to it.
function rounded(shift: Deviation | undefined): number | undefined {
  return shift && Math.floor(distanceOf(shift) * 10) / 10;
}

function countOff(replies: Scored[]): number {
  return replies.filter(({ broken }) => broken.length > 0).length;
}

function commonest(replies: Scored[]): string {
  const names = replies.flatMap(({ broken }) => broken);
  const count = (name: string) => names.filter((each) => each === name).length;
  return [...new Set(names)].sort((a, b) => count(b) - count(a)).slice(0, NAMED_BANS).join(", ");
}
