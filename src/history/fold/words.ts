// What a text is about, in any language and without a dictionary. Short words are mostly grammar, so they are left
// out, and a word's first letters stand in for its stem. Scripts without spaces are cut into pairs of characters.
const WORD =
  /[\u30a1-\u30fc\u3400-\u9fff\u0e01-\u0ece\u1000-\u1049\u1780-\u17d3]{2,}|[\uac00-\ud7a3]{2,}|[a-z\u00df-\u024f\u0370-\u0587\u05d0-\u06ff\u0900-\u0dff\u10d0-\u135a]{4,}/g;
const STEM_LENGTH = 5;

/** Distinct, in order of appearance. */
export function stemsOf(text: string): string[] {
  const stems = new Set<string>();
  for (const word of text.toLowerCase().match(WORD) ?? []) {
    if (word >= "\uac00") stems.add(word.slice(0, 2));
    else if (!isUnspaced(word)) stems.add(word.slice(0, STEM_LENGTH));
    else for (let index = 1; index < word.length; index++) stems.add(word.slice(index - 1, index + 1));
  }
  return [...stems];
}

/** Roughly the number of words that carry meaning. Overlapping pairs count for less than a word each. */
export function substanceOf(stems: string[]): number {
  return stems.reduce((sum, stem) => sum + (isUnspaced(stem) ? 0.6 : 1), 0);
}

/** The substance of a text with a little for its short words and syllables, which is all that some rules consist of. */
export function sizeOf(text: string, stems: string[]): number {
  const shortWords = Math.max(0, text.split(" ").length - stems.length);
  const syllables = text > "\u3000" ? text.replace(/[^\u3041-\u3096]/g, "").length : 0;
  const hasAcronym = stems.length < 2 && /\b(?!OK)[A-Z]{2,3}\b/.test(text);
  return substanceOf(stems) + Number(hasAcronym) * 1.25 + shortWords / 4 + syllables / 10;
}

function isUnspaced(word: string): boolean {
  return word >= "\u0e01" && word < "\uac00" && !(word >= "\u10d0" && word < "\u1780");
}

/** A set of stems as one string, " a b ": cheap to store, to load and to search. */
export type Vocabulary = string;

export const NO_WORDS: Vocabulary = " ";

export function knows(vocabulary: Vocabulary, stem: string): boolean {
  return vocabulary.includes(` ${stem} `);
}

/** The share of `stems` that it knows. */
export function shareKnown(vocabulary: Vocabulary, stems: string[]): number {
  return stems.length === 0 ? 0 : stems.filter((stem) => knows(vocabulary, stem)).length / stems.length;
}

/** Beyond `limit` characters the oldest stems are forgotten. */
export function learn(vocabulary: Vocabulary, stems: string[], limit: number): Vocabulary {
  const grown = vocabulary + stems.filter((stem) => !knows(vocabulary, stem)).map((stem) => `${stem} `).join("");
  return grown.length > limit ? grown.slice(grown.indexOf(" ", grown.length - limit)) : grown;
}
