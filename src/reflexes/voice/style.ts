// Style as a few counted traits, and how far some replies lie from the earliest ones.
import { MARKS, type StyleMark } from "./prose.ts";

interface Counts {
  prose: string;
  words: string[];
  sentences: number;
}

interface Trait {
  more: string;
  less: string;
  /** The least spread assumed, so that a trait that never varied does not make one exception look huge. */
  floor: number;
  measure(counts: Counts): number;
}

/** By trait: the mean and the standard deviation. */
export type Profile = Record<string, [mean: number, spread: number]>;
/** By trait: how many spreads above (or below) the profile's mean. */
export type Deviation = Record<string, number>;

/** No single reply counts for more than this many spreads. */
const CLAMP = 4;
/** A change of voice shows in a few traits, and would be lost in an average over all. */
const LEADING_TRAITS = 3;
// Scripts without spaces count by the character.
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}']+/gu;

/** Uses per hundred words. The root evens out the spread of rare things; short replies count as thirty words. */
function rateOf({ name, pattern }: Pick<StyleMark, "name" | "pattern">): Trait {
  const measure = ({ prose, words }: Counts) =>
    Math.sqrt(100 * (prose.match(pattern)?.length ?? 0) / Math.max(words.length, 30));
  return { more: `more ${name}`, less: `${name.endsWith("s") ? "fewer" : "less"} ${name}`, floor: 0.5, measure };
}

// Stored profiles use these keys.
const TRAITS: Record<string, Trait> = {
  length: {
    more: "longer replies",
    less: "shorter replies",
    floor: 0.6,
    measure: ({ words }) => Math.log(words.length),
  },
  sentenceLength: {
    more: "longer sentences",
    less: "shorter sentences",
    floor: 0.35,
    measure: ({ words, sentences }) => Math.log(words.length / sentences),
  },
  wordLength: {
    more: "longer words",
    less: "shorter words",
    floor: 0.6,
    measure: ({ words }) => words.join("").length / words.length,
  },
  ...Object.fromEntries(Object.entries(MARKS).map(([key, mark]) => [key, rateOf(mark)])),
  questions: rateOf({ name: "questions", pattern: /[?？](?!\S)/g }),
  firstPerson: rateOf({ name: "first person", pattern: /\b(?:I|[Mm][ey]|[Ww]e|[Oo]ur)\b/g }),
  secondPerson: rateOf({ name: "second person", pattern: /\byour?\b/gi }),
  hedges: rateOf({
    name: "hedges",
    pattern: /\b(?:perhaps|maybe|might|possibly|potentially|probably|arguably|somewhat|seems?|I think|I believe)\b/gi,
  }),
  pleasantries: rateOf({
    name: "pleasantries",
    pattern:
      /\b(?:sorry|apolog\w{1,5}|thanks?|please|happy|glad|great|excellent|wonderful|amazing|fantastic|absolutely|certainly|hope|feel free|let me know)\b/gi,
  }),
};

/** Undefined for a reply without a word of prose. */
export function measure(prose: string): Record<string, number> | undefined {
  const words = prose.match(WORD);
  if (!words) return undefined;
  // Not the thread's splitter: stored baselines were counted this way.
  const sentences = prose.split(/[.!?](?=\s)|[。！？\n]/).filter((sentence) => /\p{L}/u.test(sentence)).length || 1;
  return byTrait((key) => TRAITS[key]!.measure({ prose, words, sentences }));
}

export function profileOf(measures: Record<string, number>[]): Profile {
  return byTrait((key) => {
    const values = measures.map((each) => each[key]!);
    const centre = mean(values);
    return [centre, Math.sqrt(mean(values.map((value) => (value - centre) ** 2)))];
  });
}

export function isProfile(value: unknown): value is Profile {
  return Object.keys(TRAITS).every((key) => {
    const pair = (value as Profile | undefined)?.[key];
    return Array.isArray(pair) && pair.length === 2 && pair.every(Number.isFinite);
  });
}

export function deviationOf(measures: Record<string, number>, profile: Profile): Deviation {
  return byTrait((key) => {
    const [centre, spread] = profile[key]!;
    return Math.max(-CLAMP, Math.min(CLAMP, (measures[key]! - centre) / Math.hypot(spread, TRAITS[key]!.floor)));
  });
}

/** Averaging cancels random deviations and keeps a consistent shift. */
export function meanDeviation(deviations: Deviation[]): Deviation {
  return byTrait((key) => mean(deviations.map((each) => each[key]!)));
}

/** The root mean square of the leading traits: 0 for the same style, and at most 4. */
export function distanceOf(deviation: Deviation): number {
  return Math.sqrt(mean(leadingTraits(deviation).map((key) => deviation[key]! ** 2)));
}

/** In words, the leading traits of `shift` in which `deviation` goes at least `least` spreads the same way. */
export function describeShift(shift: Deviation, least: number, deviation: Deviation = shift): string[] {
  return leadingTraits(shift)
    .filter((key) => deviation[key]! * Math.sign(shift[key]!) >= least)
    .map((key) => TRAITS[key]![shift[key]! > 0 ? "more" : "less"]);
}

function leadingTraits(deviation: Deviation): string[] {
  return Object.keys(TRAITS).sort((a, b) => Math.abs(deviation[b]!) - Math.abs(deviation[a]!)).slice(0, LEADING_TRAITS);
}

function byTrait<T>(valueOf: (key: string) => T): Record<string, T> {
  return Object.fromEntries(Object.keys(TRAITS).map((key) => [key, valueOf(key)]));
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
