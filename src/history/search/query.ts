// What was asked for: terms, quoted phrases and a date.
import { dateIn, type DateSpan } from "./dates.ts";
import { ASKING_WORDS } from "./english.ts";
import { analyse, isUnspaced, stemOf, wordsIn } from "./terms.ts";

interface QueryTerm {
  term: string;
  /** The word that it comes from. */
  written: string;
  /** Less than 1 where one word gives several terms, or the term is a guess. */
  weight: number;
  /** Set on an identifier as a whole, which its parts can stand in for, on the words of a date, and on `ASKING_WORDS`. */
  isOptional?: boolean;
  /** The word that was searched for in place of a misspelt one. */
  corrected?: string;
}

export interface Query {
  /** Distinct, in the order typed. */
  terms: QueryTerm[];
  phrases: { text: string; terms: string[] }[];
  /** Whether nothing stands outside the quotes. */
  isAllQuoted: boolean;
  date?: DateSpan;
}

const PHRASE = /["“„「]([^"“”「」]+)["”“」]/g;
const TERM_LIMIT = 48;
const CORRECTIONS = 3;
const GUESS_WEIGHT = 0.7;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

export function parseQuery(text: string, now: number): Query {
  const date = dateIn(text.replace(PHRASE, " "), now);
  const asking = new Set(ASKING_WORDS.map(stemOf));
  const terms = new Map<string, QueryTerm>();
  const add = (term: QueryTerm) => terms.has(term.term) || terms.set(term.term, term);
  for (const written of wordsIn(date ? text.replace(date.written, " ") : text)) {
    const { parts, extras } = analyse(written);
    const whole = isUnspaced(written) ? [] : extras;
    const weight = whole.length > 0 ? 1 / Math.sqrt(parts.length) : 1;
    for (const term of parts) add({ term, written, weight, isOptional: whole.length === 0 && asking.has(term) });
    for (const term of whole) add({ term, written, weight: 1, isOptional: parts.length > 0 });
  }
  for (const written of wordsIn(date?.written ?? "")) {
    for (const term of analyse(written).parts) add({ term, written, weight: 0.3, isOptional: true });
  }
  const phrases = Array.from(text.matchAll(PHRASE), ([, phrase = ""]) => ({
    text: phrase,
    terms: wordsIn(phrase).flatMap((written) => analyse(written).parts),
  })).filter(({ terms }) => terms.length > 0);
  const isAllQuoted = phrases.length > 0 && wordsIn(text.replace(PHRASE, " ")).length === 0;
  return { terms: [...terms.values()].slice(0, TERM_LIMIT), phrases, isAllQuoted, date };
}

/** Replaces a word that was never said by the commonest one that is a slip of the finger away. */
export function correctSpelling(query: Query, frequencyOf: (term: string) => number): Query {
  const quoted = query.phrases.flatMap(({ terms }) => terms);
  const unknown = query.terms.filter(({ term, written, isOptional }) =>
    !isOptional && /^[A-Za-z][a-z]{4,23}$/.test(written) && !quoted.includes(term) && frequencyOf(term) === 0
  ).slice(0, CORRECTIONS);
  const terms = query.terms.map((each) => {
    if (!unknown.includes(each)) return each;
    let best = { ...each, frequency: 0 };
    for (const corrected of slipsOf(each.written.toLowerCase())) {
      const term = stemOf(corrected);
      const frequency = term.length > 3 && !query.terms.some((other) => other.term === term) ? frequencyOf(term) : 0;
      if (frequency > best.frequency) best = { ...each, term, corrected, weight: GUESS_WEIGHT, frequency };
    }
    return best;
  });
  return { ...query, terms };
}

// Two letters swapped, one too many, one left out, or one wrong. A wrong first letter mostly makes another word.
function slipsOf(word: string): string[] {
  return [...word].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    const swapped = before + after.slice(0, 1) + letter + after.slice(1);
    const added = LETTERS.map((other) => before + letter + other + after);
    if (at === 0) return [swapped, ...added];
    return [swapped, before + after, ...added, ...LETTERS.map((other) => before + other + after)];
  });
}
