// What a text is about and how much it says, in any language and without a dictionary. Short words are mostly grammar,
// so they are left out, and a word's first letters stand in for its stem. Scripts without spaces are cut into pairs.
const WORD =
  /[\u30a1-\u30fc\u3400-\u9fff\u0e01-\u0ece\u1000-\u1049\u1780-\u17d3]{2,}|[\uac00-\ud7a3]{2,}|[a-z\u00df-\u024f\u0370-\u0587\u05d0-\u06ff\u0900-\u0dff\u10d0-\u135a]{4,}/g;
const STEM_LENGTH = 5;
const UNSPACED = /[\u3041-\u30fc\u3400-\u9fff\u0e01-\u0ece\u1000-\u1049\u1780-\u17d3]/g;
/** Code in backticks, a link, or a word with a digit, a path, an underscore, a dot or a capital inside it. */
const EXACT =
  /`[^`\n]{1,120}`|https?:\/\/[^\s)>\]]{1,200}|[\w#@-]{0,40}(?:\d|\w[_/]\w|[a-z]\.[a-z]{2}|[a-zA-Z][A-Z])[\w/.#-]{0,120}/g;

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

/** How many of the first text's stems the second has too. */
export function sharedStems(stems: string[], text: string): number {
  const others = new Set(stemsOf(text));
  return stems.filter((stem) => others.has(stem)).length;
}

/** Whether at least two of the text's stems, and that share of them, are in the other too. */
export function isMostlyIn(text: string, other: string, share: number): boolean {
  const stems = stemsOf(text);
  return sharedStems(stems, other) >= Math.max(2, stems.length * share);
}

/** Paths, identifiers, numbers, branches and links: what cannot be guessed once it is lost. */
export function exactThingsIn(text: string): string[] {
  return (text.match(EXACT) ?? []).map((thing) => thing.replace(/^`|[`.]$/g, "")).filter(({ length }) => length > 1);
}

/** Roughly. Where a script has no spaces, two ideographs or four syllables count as a word. */
export function wordCount(text: string): number {
  const unspaced = text.match(UNSPACED) ?? [];
  const spaced = text.replace(UNSPACED, " ").split(/\s+/).filter((word) => /[^!-/:-@[-`{-~…。、，！？]/.test(word));
  return spaced.length + unspaced.reduce((sum, letter) => sum + (letter >= "\u3400" ? 1 / 2 : 1 / 4), 0);
}

export function isQuestion(text: string): boolean {
  return /[?？؟][\s"'”»)!*]{0,4}$|^¿|[吗呢么か]。?\s?$/.test(text);
}

function isUnspaced(word: string): boolean {
  return word >= "\u0e01" && word < "\uac00" && !(word >= "\u10d0" && word < "\u1780");
}
