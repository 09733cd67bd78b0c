// Tells a waking phrase, with any names after it, from an ordinary prompt that starts with the same words.

export interface Phrase {
  /** As typed. Capitalised words in a row count as one name. */
  names: string[];
  /** The prompt wakes only if each of these names a file: "restore context acme", but not "restore context menu". */
  doubtful: string[];
  /** Set when a sentence follows the phrase. Then `names` are its words, of which only those that name a file count. */
  hasRequest?: boolean;
}

/** These also count after a greeting, and before a comma and a request. */
const CASUAL = /^(?:waky[\s,-]{1,4}waky|wake\s+up\s+the\s+swarm)/i;
const UNMISTAKABLE = /^(?:reincarnate\s+the\s+swarm|codi\s+(?:wake|reincarnate))/i;
const EVERYDAY = /^(?:reincarnate|restore\s+context)/i;
/** With at most one word of address, as in "hi Claude,". */
const GREETING =
  /^(?:(?:(?:good\s)?(?:morning|afternoon|evening)|good\sday|gm|hi|hello|hey|hiya|howdy|yo|ok|okay|alright)(?:\s\p{L}{1,20}(?=[,.!])|\sthere)?[\s,.!:;…—–\p{Extended_Pictographic}\ufe0f-]{1,8}){1,3}/iu;
const LONGEST_PROMPT = 240;
const PAUSE = /[,;:!.…—–&]+(?=\s|$)|[,—–]|\s-+\s/;
const NAME = /^@?[\p{L}\p{N}][\p{L}\p{M}\p{N}'’._-]*$/u;
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d]/gu;
const LINKING_WORD = /^(?:and|for|with|about|on|re|up|please|now|again)$/i;
/** Common words. A prompt with one of them is a sentence, not a list of names. */
const GRAMMAR_WORD =
  /^(?:an?|the|this|that|these|my|our|your|it|its|i|we|you|is|are|was|be|does|doesn['’]t|isn['’]t|not|should|after|before|when|if|in|into|from|to|of|at|by|so|but|then|or|as|let['’]s|lets|me|us|all|can|what|where|why|how|fix|add|run|continue|resume|finish|check|review|show|tell)$/i;

export function parsePhrase(prompt: string): Phrase | undefined {
  const text = prompt.trim();
  const greeted = text.replace(GREETING, "");
  const casual = CASUAL.exec(greeted)?.[0];
  if (casual) return withNames(casual, greeted, true) ?? withRequest(greeted.slice(casual.length));
  const unmistakable = UNMISTAKABLE.exec(text)?.[0];
  const phrase = unmistakable ?? EVERYDAY.exec(text)?.[0];
  return phrase === undefined ? undefined : withNames(phrase, text, unmistakable !== undefined);
}

/** Whether a prompt is the phrase and at most some names, and so no request of its own. */
export function onlyWakes(prompt: string): boolean {
  const phrase = /wak[ey]|reincarnate|restore/i.test(prompt.slice(0, 80)) ? parsePhrase(prompt) : undefined;
  return phrase !== undefined && !phrase.hasRequest && phrase.doubtful.length === 0;
}

function withRequest(rest: string): Phrase | undefined {
  if (!/^ ?,\s*\S/.test(rest)) return undefined;
  const words = rest.slice(0, LONGEST_PROMPT).split(/[\s,;:!?()"]+|\.(?=\s|$)/);
  const names = namesIn(words.filter((word) => NAME.test(word) && !GRAMMAR_WORD.test(word)));
  return { names, doubtful: [], hasRequest: true };
}

function withNames(phrase: string, text: string, isUnmistakable: boolean): Phrase | undefined {
  if (text.length > LONGEST_PROMPT) return undefined;
  const rest = text.slice(phrase.length).replace(EMOJI, " ").trimEnd();
  if (/^[^\s,;:!.?…—–]|^\.\S*\w|\n/.test(rest)) return undefined;

  const groups = rest.replace(/\?$/, "").split(PAUSE).map((group) => group.split(/\s+/).filter(Boolean));
  if (!groups.flat().every((word) => NAME.test(word) && !GRAMMAR_WORD.test(word))) return undefined;
  const names = groups.flatMap(namesIn);
  // Capitals mark a name only where they are not on every word.
  const isShouted = phrase === phrase.toUpperCase();
  return { names, doubtful: isUnmistakable ? [] : names.filter((name) => isShouted || !isCapitalised(name)) };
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
