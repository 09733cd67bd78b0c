// The part of a passage that has most of a query's words, and where they stand in it.
import { oneLine } from "../../platform/text.ts";
import { analyse, isUnspaced, locateWords } from "./terms.ts";

export interface Excerpt {
  text: string;
  marks: [start: number, end: number][];
  /** How many different terms it has. */
  found: number;
}

const LENGTH = 280;
const LEAD_IN = 60;

export function excerptOf(passage: string, terms: Set<string>): Excerpt {
  const text = oneLine(passage);
  const matches = locateWords(text).flatMap(({ written, start }) => {
    const { parts, extras } = analyse(written);
    const own = [...new Set([...parts, ...extras])].filter((term) => terms.has(term));
    return own.map((term) => {
      const within = isUnspaced(written) ? written.indexOf(term) : -1;
      if (within < 0) return { term, start, end: start + written.length };
      return { term, start: start + within, end: start + within + term.length };
    });
  }).sort((a, b) => a.start - b.start);
  const between = (from: number, to: number) => matches.filter(({ start, end }) => start >= from && end <= to);
  const variety = (from: number, to: number) => new Set(between(from, to).map(({ term }) => term)).size;
  let [first, most] = [0, 0];
  for (const { start } of matches) {
    const found = variety(start, start + LENGTH - LEAD_IN);
    if (found > most) [first, most] = [start, found];
  }

  let from = Math.max(0, Math.min(first - LEAD_IN, text.length - LENGTH));
  let to = Math.min(text.length, from + LENGTH);
  const [firstSpace, lastSpace] = [text.indexOf(" ", from), text.lastIndexOf(" ", to)];
  if (from > 0 && firstSpace >= 0 && firstSpace < first) from = firstSpace + 1;
  if (to < text.length && lastSpace > to - LEAD_IN) to = lastSpace;
  const opening = from > 0 ? "…" : "";
  const marks: Excerpt["marks"] = [];
  for (const match of between(from, to)) {
    const [start, end] = [match.start - from + opening.length, match.end - from + opening.length];
    const last = marks.at(-1);
    if (last && start <= last[1] + 1) last[1] = Math.max(last[1], end);
    else marks.push([start, end]);
  }
  const cut = `${opening}${text.slice(from, to)}${to < text.length ? "…" : ""}`;
  return { text: cut.toWellFormed(), marks, found: variety(from, to) };
}
