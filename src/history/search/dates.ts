// Dates as people type them, in the reader's time zone.
import { DAY, HOUR, MINUTE } from "../../platform/system.ts";

export interface DateSpan {
  from: number;
  to: number;
  /** The words that named it. */
  written: string;
}

const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const MONTH = `(${MONTHS.join("|")}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\\b\\.?`;
const DAY_OF_MONTH = "([0-3]?\\d)(?:st|nd|rd|th)?\\b";
const YEAR = "((?:19|20)\\d\\d)\\b";
const UNITS = { minute: MINUTE, hour: HOUR, day: DAY, week: 7 * DAY, month: 30 * DAY, year: 365 * DAY };
const COUNTS = "zero one two three four five six seven eight nine ten".split(" ");

type Span = [from: number, to: number];
type Form = [pattern: string, read: (groups: string[], today: Date) => Span | undefined];

const FORMS: Form[] = [
  [`${YEAR}[-/.](\\d\\d?)(?:[-/.](\\d\\d?))?`, ([year, month, day], today) => span(today, year, +month! - 1, day)],
  [
    `${DAY_OF_MONTH} (?:of )?${MONTH}(?:,? ?${YEAR})?`,
    ([day, month, year], today) => span(today, year, monthOf(month), day),
  ],
  [`${MONTH} ${DAY_OF_MONTH}(?:,? ?${YEAR})?`, ([month, day, year], today) => span(today, year, monthOf(month), day)],
  [`${MONTH},? (?:of )?${YEAR}`, ([month, year], today) => span(today, year, monthOf(month))],
  [`(?:in|last|during|of|since) ${MONTH}`, ([month], today) => span(today, undefined, monthOf(month))],
  [`(?:in|during|of) ${YEAR}`, ([year]) => [+new Date(+year!, 0), +new Date(+year! + 1, 0)]],
  ["(today|yesterday)", ([name], today) => daysBack(today, name === "today" ? 0 : 1, 1)],
  [
    `(?:on|last) (${WEEKDAYS.join("|")})`,
    ([name], today) => daysBack(today, (today.getDay() - WEEKDAYS.indexOf(name!) + 6) % 7 + 1, 1),
  ],
  ["(this|last) (week|month|year)", ([which, unit], today) => {
    const [back, year, month] = [Number(which === "last"), today.getFullYear(), today.getMonth()];
    if (unit === "week") return daysBack(today, (today.getDay() + 6) % 7 + 7 * back, 7);
    if (unit === "month") return [+new Date(year, month - back), +new Date(year, month - back + 1)];
    return [+new Date(year - back, 0), +new Date(year - back + 1, 0)];
  }],
  [`(\\d{1,3}|an?|${COUNTS.join("|")}) (day|week|month|year)s? ago`, ([count, unit], today) => {
    const days = UNITS[unit as "day"] / DAY;
    return daysBack(today, (Number(count) || Math.max(COUNTS.indexOf(count!), 1)) * days + (days >> 1), days);
  }],
];

/** The first form of a date that the text holds. */
export function dateIn(text: string, now: number): DateSpan | undefined {
  // Compiling the patterns takes longer than this.
  if (!/\d|day|week|month|year|\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec(?!i))/i.test(text)) return undefined;
  for (const [pattern, read] of FORMS) {
    const [written, ...groups] = new RegExp(`(?<![\\w./-])${pattern}(?![\\w/-])`, "i").exec(text) ?? [];
    const found = written && read(groups.map((group) => group?.toLowerCase()), new Date(now));
    if (found) return { from: found[0], to: found[1], written };
  }
}

/** The time that `--since` names: `3d`, `2 weeks`, `yesterday`, `2026-03-09`, `March`. Undefined for anything else. */
export function timeSince(written: string, now: number): number | undefined {
  const text = written.trim().toLowerCase();
  const [, count, name = ""] = /^(\d+(?:\.\d+)?)[ .]?([a-z]+?)s?(?:[ .]ago)?$/.exec(text) ?? [];
  const units = Object.entries(UNITS).filter(([unit]) => count && unit.startsWith(name));
  if (units.length === 1) return now - Number(count) * units[0]![1];
  if (/^\d{4}-\d\d-\d\d[t ]\d/.test(text)) return Date.parse(text.toUpperCase()) || undefined;
  for (const whole of [text, `in ${text}`, `on ${text}`]) {
    const date = dateIn(whole, now);
    if (date?.written === whole) return date.from;
  }
}

function monthOf(name = ""): number {
  return MONTHS.findIndex((month) => month.startsWith(name));
}

// Without a year it is the latest one that has begun.
function span(today: Date, year: string | undefined, month: number, day?: string): Span | undefined {
  const isAhead = new Date(today.getFullYear(), month, Number(day ?? 1)) > today;
  const start = new Date(Number(year ?? today.getFullYear() - Number(isAhead)), month, Number(day ?? 1));
  if (start.getMonth() !== month) return undefined;
  return [+start, +new Date(start.getFullYear(), day ? month : month + 1, day ? Number(day) + 1 : 1)];
}

function daysBack(today: Date, back: number, days: number): Span {
  const day = (offset: number) => +new Date(today.getFullYear(), today.getMonth(), today.getDate() + offset);
  return [day(-back), day(days - back)];
}
