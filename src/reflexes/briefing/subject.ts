// Whether two texts are about the same things, judged by the words that they share. In doubt they are not.
const STEM_LENGTH = 5;
const UNSPACED = /[\p{sc=Han}\p{sc=Katakana}\p{sc=Thai}]{2,}/gu;
const SPACED = /(?:(?![\p{sc=Han}\p{sc=Katakana}\p{sc=Hiragana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+/gu;

/** Words that name no subject. In other languages their shortness has to tell. */
const EMPTY_WORDS = new Set(
  ("about after again ahead also been before carry change changed changes code continue could does done each file " +
    "files finish first fixed from going handoff have here into just keep left make more must need needs next okay " +
    "only other over pick please proceed rest resume should some start step steps still sure task test tests than " +
    "thanks that them then there these they thing things this until update were what when where which while will " +
    "with work would your").split(" "),
);

export function topicWords(text: string): Set<string> {
  const lower = text.toLowerCase();
  const spaced = (lower.match(SPACED) ?? []).flatMap((word) => {
    if (/^\p{sc=Hangul}{2}/u.test(word)) return word.slice(0, 2);
    return word.length < 4 || EMPTY_WORDS.has(word) ? [] : word.slice(0, STEM_LENGTH);
  });
  const pairs = (lower.match(UNSPACED) ?? []).flatMap((run) =>
    Array.from({ length: Math.floor(run.length / 2) }, (_, index) => run.slice(2 * index, 2 * index + 2))
  );
  return new Set([...spaced, ...pairs]);
}

/** They must share two words, and half of the shorter text's. A text that names just one thing can share only that. */
export function isSameSubject(handoff: string, other: string): boolean {
  const [own, others] = [topicWords(handoff), topicWords(other)];
  const shared = [...own].filter((word) => others.has(word)).length;
  return shared >= Math.max(own.size === 1 ? 1 : 2, Math.min(own.size, others.size) / 2);
}
