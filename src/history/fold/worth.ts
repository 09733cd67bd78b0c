// What a sentence is worth for its length, and shortening a message to its best sentences.
import { head } from "../../platform/text.ts";
import { CUT, type Sentence, sentencesOf } from "./sentences.ts";
import { exactThingsIn, stemsOf } from "./words.ts";

/** A path or a number that has not come up yet is worth this many new words. */
const EXACT_WORTH = 3;
/** A link is long, and cannot be rebuilt from the files. */
const LINK_WORTH = 3;
/** What a line costs beside its characters, so that "Done." is no bargain. */
const OVERHEAD = 40;
/** People and agents put the outcome first, and what comes next last. */
const [OPENING, ENDING] = [2.5, 2];
/** Code can be read from the files, and a log was already explained. */
const CODE = 0.25;
/** Of a message that is longer than this, only the start and the end are looked at. */
const LOOKED_AT = 40_000;

/** What each sentence adds to the words in `known`, which learns them. 1 is about an ordinary sentence of news. */
export function worthOf(sentences: Sentence[], known: Set<string>): number[] {
  const countNew = (words: string[]) => words.filter((word) => !known.has(word) && known.add(word)).length;
  const says = (sentence: Sentence) => !sentence.isCode && sentence.text.length > 24 && !/^#|:\W*$/.test(sentence.text);
  const [first, last] = [sentences.findIndex(says), sentences.findLastIndex(says)];
  return sentences.map(({ text, isCode }, index) => {
    const exact = Math.min(countNew(exactThingsIn(text).map((thing) => `=${thing}`)), 3) *
      (text.includes("://") ? LINK_WORTH : 1);
    const stems = stemsOf(text);
    // A word that has come up still says something in a new sentence.
    const news = EXACT_WORTH * exact + (countNew(stems) * 2 + stems.length) / 3;
    const place = index === first ? OPENING : index === last ? ENDING : isCode ? CODE : 1;
    return place * news * 14 / (text.length + OVERHEAD);
  });
}

/** The best sentences that fit in `length` characters, on their lines, with a line `…` where some are left out. */
export function shorten(message: string, length: number): string {
  if (message.length <= length) return message;
  const sentences = sentencesOf(bothEnds(message));
  const worths = worthOf(sentences, new Set());
  const kept = new Set<number>();
  let room = length;
  for (const index of [...sentences.keys()].sort((a, b) => a === 0 ? -1 : b === 0 ? 1 : worths[b]! - worths[a]!)) {
    const wanted = [sentences[index]!.lead ?? index, index].filter((one, at, both) =>
      !kept.has(one) && one !== both[at + 1]
    );
    const cost = wanted.reduce((sum, one) => sum + sentences[one]!.text.length + 2, 0);
    if (cost > room || worths[index] === 0) continue;
    room -= cost;
    for (const one of wanted) kept.add(one);
  }
  return sentences.map(({ text, line }, index) => {
    if (!kept.has(index)) return index === 0 || kept.has(index - 1) ? `\n${CUT}` : "";
    return kept.has(index - 1) && sentences[index - 1]!.line === line ? text : `\n${text}`;
  }).join("").trim();
}

export function bothEnds(message: string): string {
  if (message.length <= LOOKED_AT) return message;
  return `${head(message, LOOKED_AT * 0.75)}\n${CUT}\n${message.slice(-LOOKED_AT * 0.25).toWellFormed()}`;
}
