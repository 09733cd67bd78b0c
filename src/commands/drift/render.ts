// The report as `rouse drift` prints it.
import { columns } from "../../platform/wrap.ts";
import { clip, oneLine, plural } from "../../platform/text.ts";
import { SMALLEST_BASELINE } from "../../reflexes/voice/baseline.ts";
import { type DriftReport, FEWEST } from "../../reflexes/voice/report.ts";
import { utcTime } from "../../platform/time.ts";

const SHOWN_REPLIES = 5;

export const BLIND_SPOTS =
  "The built-in score counts words and marks. It cannot see meaning, stance, warmth, humour or whether\n" +
  "a reply is right. It takes the earliest replies as the true voice, may mistake a new kind of work for\n" +
  "a new style, and reads bans only from plain English. For a model as judge, set drift.command.";

export function renderReport(report: DriftReport, corePath: string): string {
  return [
    headline(report, corePath),
    trend(report),
    responsible(report),
    ...(report.scorer === "built-in" ? [basis(report), BLIND_SPOTS] : ["Scored by drift.command."]),
  ].filter(Boolean).join("\n\n");
}

function headline({ verdict, findings, sample }: DriftReport, corePath: string): string {
  if (verdict === "steady") return `Steady: no drift from ${corePath} found in the last ${sample} replies.`;
  if (verdict === "drifting") return [`Drifting from ${corePath}:`, ...findings].join("\n  - ");
  return `Too few replies to score: ${sample} logged under the present ${corePath}, and it takes ${FEWEST}.\n` +
    "Replies are logged in registered projects, and an edit of the core starts the count again.";
}

function trend({ trend, scorer, verdict }: DriftReport): string {
  if (verdict === "too few replies") return "";
  const hasStyle = trend.some(({ distance }) => distance !== undefined);
  const rows = trend.map(({ from, to, replies, off, distance }) => [
    `${timeOf(from)} to ${timeOf(to)}`,
    `${off} of ${replies}`,
    distance === undefined ? "" : `${distance.toFixed(1)} ${"#".repeat(Math.round(distance * 5))}`,
  ]);
  const titles = [
    "Period (UTC)",
    scorer === "built-in" ? "Break a ban" : "Out of voice",
    hasStyle ? "Style distance" : "",
  ];
  return `Trend:\n${columns([titles, ...rows])}`;
}

function responsible({ responsible, verdict }: DriftReport): string {
  if (responsible.length === 0) return "";
  const entries = responsible.slice(0, SHOWN_REPLIES).map(({ at, reasons, text }) =>
    `  ${timeOf(at)}  ${reasons.join(", ")}\n      ${clip(oneLine(text), 100)}`
  );
  const rest = responsible.length - SHOWN_REPLIES;
  return [
    verdict === "drifting" ? "Replies responsible:" : "Slips, too few to count as drift:",
    ...entries,
    ...(rest > 0 ? [`  And ${rest} more; --json has them all, in full.`] : []),
  ].join("\n");
}

function basis({ bans = [], style }: DriftReport): string {
  return [
    bans.length > 0
      ? `${plural(bans.length, "ban")} read in the core: ${bans.join(", ")}.`
      : 'No ban was read in the core. One is written like this: Never say "Great question". No emoji.',
    style
      ? `Style distance from the ${style.baseline} baseline replies: ${style.distance.toFixed(1)} ` +
        `(drift starts at ${style.limit}).`
      : `Style is not compared yet: that takes ${SMALLEST_BASELINE} replies for a baseline and as many after it.`,
  ].join("\n");
}

function timeOf(at: number): string {
  return utcTime(at) ?? "unknown time";
}
