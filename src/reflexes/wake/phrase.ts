// Tells a waking phrase, with any names after it, from an ordinary prompt that starts with the same words.
import { EVERYDAY, UNMISTAKABLE } from "../../core/wake_phrases.ts";

export interface Phrase {
  /** As typed. Capitalised words in a row count as one name. */
  names: string[];
  /** The prompt wakes only if each of these names a file: "restore context acme", but not "restore context menu". */
  doubtful: string[];
}

const LONGEST_PROMPT = 240;
const PAUSE = /[,;:!.…—–&]+(?=\s|$)|[,—–]|\s-+\s/;
const NAME = /^@?[\p{L}\p{N}][\p{L}\p{M}\p{N}'’._-]*$/u;
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d]/gu;
const LINKING_WORD = /^(?:and|for|with|about|on|re|up|please|now|again)$/i;
/** Common words. A prompt with one of them is a sentence, not a list of names. */
const GRAMMAR_WORD =
  /^(?:an?|the|this|that|these|my|our|your|it|its|i|we|you|is|are|was|be|does|doesn['’]t|isn['’]t|not|should|after|before|when|if|in|into|from|to|of|at|by|so|but|then|or|as)$/i;

export function parsePhrase(prompt: string): Phrase | undefined {
  const text = prompt.trim();
  if (text.length > LONGEST_PROMPT) return undefined;
  const unmistakable = UNMISTAKABLE.exec(text);
  const phrase = (unmistakable ?? EVERYDAY.exec(text))?.[0];
  const rest = text.slice(phrase?.length).replace(EMOJI, " ").trimEnd();
  if (!phrase || /^[^\s,;:!.?…—–]|^\.\S*\w|\n/.test(rest)) return undefined;

  const groups = rest.replace(/\?$/, "").split(PAUSE).map((group) => group.split(/\s+/).filter(Boolean));
  if (!groups.flat().every((word) => NAME.test(word) && !GRAMMAR_WORD.test(word))) return undefined;
  const names = groups.flatMap(namesIn);
  // Capitals mark a name only where they are not on every word.
  const isShouted = phrase === phrase.toUpperCase();
  return { names, doubtful: unmistakable ? [] : names.filter((name) => isShouted || !isCapitalised(name)) };
}

function namesIn(words: string[]): string[] {
  const names: string[][] = [];
  for (const [index, word] of words.entries()) {
    if (LINKING_WORD.test(word)) continue;
    const previous = words[index - 1];
    if (previous && !LINKING_WORD.test(previous) && isCapitalised(previous) && isCapitalised(word)) {
      names.at(-1)!.push(word);
    } else names.push([word]);
  }
  return names.map((name) => name.join(" "));
}

function isCapitalised(word: string): boolean {
  return /^\p{Lu}/u.test(word);
}
