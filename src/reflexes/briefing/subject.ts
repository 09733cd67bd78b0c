// Whether two texts are about the same things, judged by the words that they share. In doubt they are not.
import { stemsOf } from "../../history/fold/words.ts";

/** Words that name no subject. In other languages their shortness has to tell. */
const EMPTY_WORDS = new Set(
  ("about after again ahead also been before carry change changed changes code continue could does done each file " +
    "files finish first fixed from going handoff have here into just keep left make more must need needs next okay " +
    "only other over pick please proceed rest resume should some start step steps still sure task test tests than " +
    "thanks that them then there these they thing things this until update were what when where which while will " +
    "with work would your").split(" "),
);

function topicWords(text: string): Set<string> {
  return new Set(stemsOf(text.toLowerCase().replace(/[a-z]+/g, (word) => EMPTY_WORDS.has(word) ? "" : word)));
}

/** They must share two words, and half of the shorter text's. A text that names just one thing can share only that. */
export function isSameSubject(handoff: string, other: string): boolean {
  const [own, others] = [topicWords(handoff), topicWords(other)];
  const shared = [...own].filter((word) => others.has(word)).length;
  return shared >= Math.max(own.size === 1 ? 1 : 2, Math.min(own.size, others.size) / 2);
}
