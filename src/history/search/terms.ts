// From text to the terms of the index. A change here must raise `INDEX_VERSION`.
import { stemmer } from "stemmer";
import { IRREGULAR, STOP_WORDS } from "./english.ts";

/** One word of a text. */
interface Word {
  /** One position each: its stem, the parts of an identifier, or pairs of letters in a script without spaces. */
  parts: string[];
  /** Terms without a position of their own: an identifier as a whole, or single ideographs. */
  extras: string[];
}

const UNSPACED = "\u0e01-\u0ece\u1000-\u1049\u1780-\u17d3\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uff66-\uff9f";
const SPACED = "\\w\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u060b\u0620-\u0963\u0966-\u0dff\u10a0-\u135a\u1e00-\u1fff" +
  "\uff10-\uff19\uff21-\uff3a\uff41-\uff5a";
// Unicode's property classes would be shorter, but take milliseconds to compile.
const WORD = new RegExp(`[${SPACED}]+|[${UNSPACED}]+`, "g");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const PART_BOUNDARY = /_+|(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const LONGEST_TERM = 48;
/** Outside the Latin script, a word's first letters stand in for its stem. */
const STEM_LENGTH = 5;
const CACHE_LIMIT = 100_000;

const cache = new Map<string, Word>();

/** The words as written. */
export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** With where each stands. */
export function locateWords(text: string): { written: string; start: number }[] {
  return Array.from(text.matchAll(WORD), (match) => ({ written: match[0], start: match.index }));
}

export function isUnspaced(written: string): boolean {
  return written >= "\u0e01" && STARTS_UNSPACED.test(written);
}

export function analyse(written: string): Word {
  let word = cache.get(written);
  if (word) return word;
  if (cache.size >= CACHE_LIMIT) cache.clear();
  word = isUnspaced(written) ? pairsOf(written.normalize("NFKC")) : partsOf(withoutAccents(written));
  cache.set(written, word);
  return word;
}

export function stemOf(lowerCase: string): string {
  if (/^[a-z]+$/.test(lowerCase)) return stemmer(IRREGULAR.get(lowerCase) ?? lowerCase).slice(0, LONGEST_TERM);
  return lowerCase.slice(0, lowerCase >= "\u0370" ? STEM_LENGTH : LONGEST_TERM);
}

function partsOf(written: string): Word {
  const pieces = written.split(PART_BOUNDARY).filter(Boolean).map((piece) => piece.toLowerCase());
  const parts = pieces.filter((piece) => !STOP_WORDS.has(piece)).map(stemOf);
  return { parts, extras: pieces.length > 1 ? [stemOf(pieces.join(""))] : [] };
}

function pairsOf(run: string): Word {
  if (run.length === 1) return { parts: [run], extras: [] };
  const parts = Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));
  return { parts, extras: [...run].filter((letter) => letter >= "\u3400") };
}

function withoutAccents(written: string): string {
  return /^\w+$/.test(written) ? written : written.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
}

/** The term under which the edits of a file are found. No word gives it. */
export function fileTerm(path: string): string {
  return `/${path.slice(path.search(/[^\\/]*$/)).toLowerCase()}`;
}

/** The term that stands at the start of every passage. */
export const PASSAGE_START = " ";
