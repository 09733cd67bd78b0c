// What a soul core says never to write. The core is free prose, so a statement in doubt bans nothing: a missed ban
// costs less than a false alarm.
import { type Ban, markBan, phraseBan } from "./ban.ts";
import { outline, type Token } from "./outline.ts";
import { MARKS } from "./prose.ts";

/** The parser's state: how the words so far affect the next one. */
interface Stance {
  negated: boolean;
  /** Tells `never say "main"` from `never push to "main"`. A `use` may be of a word, or of a tool. */
  topic?: keyof typeof TOPICS;
}

const MOST_BANS = 300;
const LONGEST_BARE_PHRASE = 5;
const NEUTRAL: Stance = { negated: false };

const NEGATION = /^(?:never|not?|nor|\w+n'ts?|avoid(?:s|ing)?|ban(?:ned|s)?|forbidden|zero|instead of|rather than)$/;
const TOPICS = {
  opening: /^(?:open(?:s|ings?|ers?)?|start(?:s|ing)?|begins?)$/,
  wording: /^(?:say(?:s|ing)?|writ(?:es?|ing)|words?|phrases?|vocabulary|fillers?|closers?|clich[eé]s?|jargon)$/,
  use: /^(?:us(?:es?|ing)|calls?|repl(?:y|ies)|answers?|responds?|ends?|closes?|signs?|like|such as)$/,
};
/** What follows one of these is allowed, or a condition, or a matter of degree. */
const RELEASE = /^(?:instead|prefer|but|always|just|if|when|forget|hesitate|afraid|shy|fail|overuse|many|more|→|->)$/;
/** A sentence with one of these is not a ban. */
const EXCEPTION = /^(?:unless|except|sparingly|freely|welcome|fine)$/;
const SEPARATOR = /^(?:,|or|and|nor)$/;

export function bansIn(core: string): Ban[] {
  const bans = new Map<string, Ban>();
  let heading = NEUTRAL;
  let list = NEUTRAL;
  for (const { kind, introduces, sentences } of outline(core)) {
    let stance = kind === "heading" ? NEUTRAL : list;
    for (const [index, words] of sentences.entries()) {
      const onlyQuotes = words.every(({ text, quoted }) => quoted || SEPARATOR.test(text));
      const isItem = kind === "item" && index === 0;
      const read = readSentence(words, isItem || onlyQuotes ? stance : NEUTRAL);
      for (const ban of read.bans) if (ban && bans.size < MOST_BANS) bans.set(ban.name.toLowerCase(), ban);
      stance = read.stance;
    }
    if (kind === "heading") heading = list = stance;
    else if (introduces && (kind === "paragraph" || stance.negated)) list = stance;
    else if (kind === "paragraph") list = heading;
  }
  return [...bans.values()];
}

function readSentence(words: Token[], inherited: Stance): { bans: (Ban | undefined)[]; stance: Stance } {
  const plain = words.map(({ text, quoted }) => quoted ? "" : text);
  if (plain.some((word) => EXCEPTION.test(word))) return { bans: [], stance: NEUTRAL };
  let stance = /\b(?:is|are) (?:banned|forbidden)$/.test(plain.join(" ")) ? { negated: true } : inherited;
  const bans = stance.negated && stance.topic ? bareList(words, stance) : [];
  for (const [index, { text, quoted }] of words.entries()) {
    const previous = plain[index - 1];
    if (quoted) {
      const follows = previous === undefined || previous === ":" || NEGATION.test(previous);
      if (stance.negated && follows) stance = { topic: "use", ...stance };
      const isWording = stance.topic && (quoted === "prose" || stance.topic !== "use");
      if (stance.negated && isWording) bans.push(phraseBan(text, stance.topic === "opening"));
      continue;
    }
    stance = stanceAfter(text, previous, stance);
    if (!stance.negated) continue;
    bans.push(...Object.values(MARKS).filter(({ called }) => called.test(text)).map(markBan));
    const opensList = text === ":" || text === "say" || (previous === "the" && /^words?$/.test(text));
    if (opensList) bans.push(...bareList(words.slice(index + 1), stance));
  }
  return { bans, stance };
}

function stanceAfter(word: string, previous: string | undefined, stance: Stance): Stance {
  if (NEGATION.test(word)) return { ...stance, negated: true };
  if (RELEASE.test(word)) return NEUTRAL;
  // In `never say "utilise", say "use"` the second verb starts a clause of its own.
  if (/^[,(:]$/.test(previous ?? "") && /^(?:say|use|write)$/.test(word)) return { negated: false, topic: "use" };
  if (TOPICS.opening.test(word)) return { ...stance, topic: "opening" };
  if (TOPICS.wording.test(word) && (stance.topic !== "opening" || /^(?:say|write)$/.test(word))) {
    return { ...stance, topic: "wording" };
  }
  return TOPICS.use.test(word) ? { topic: "use", ...stance } : stance;
}

/** From a list without quotation marks, as in `delve, tapestry or leverage`. */
function bareList(words: Token[], { topic }: Stance): (Ban | undefined)[] {
  if (!topic || topic === "use") return [];
  const phrases: string[][] = [[]];
  for (const { text, quoted } of words) {
    if (quoted || text === ":" || NEGATION.test(text)) return [];
    if (text === "(" || RELEASE.test(text)) break;
    if (SEPARATOR.test(text)) phrases.push([]);
    else if (phrases.at(-1)!.push(text) > LONGEST_BARE_PHRASE) return [];
  }
  // "Never say you are done" and "never say that" are about a claim, not its wording.
  const isWording = ([first = ""]: string[]) => !/^(?:you|that|it|any\w*|some\w*|things|what|the|say|use)$/.test(first);
  if (!phrases.every(isWording)) return [];
  return phrases.filter((phrase) => !Object.values(MARKS).some(({ called }) => called.test(phrase[0] ?? "")))
    .map((phrase) => phraseBan(phrase.join(" "), topic === "opening"));
}
