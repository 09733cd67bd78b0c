// "B", "2" or "yes" says nothing by itself. This finds the option or the offer that it takes.
import { clip, oneLine } from "../../platform/text.ts";
import { sentencesOf } from "./sentences.ts";
import { isBareAssent, opensWithAssent } from "./small_talk.ts";
import type { Answered } from "./types.ts";
import { isQuestion, wordCount } from "./words.ts";

interface Option {
  label: string;
  line: string;
}

/** As in `| B | …`, `B) …`, `**2.** …`, `- Option B: …` and `### 2. …`. */
const OPTION_LINE =
  /^(?:[-*] |#{1,4} |\| ?)?\**(?:[^\s\d|*]{2,12} ?(?=[A-F\d]\b))?[(#]?([A-F]|\d{1,2})\**(?: ?[|:：]|[.)、](?!\d)|）| [-–—(])/;
const LABEL = /(?<![\w'’./-])([a-f]|\d{1,2})(?![\w'’/-]|\.\w)/gi;
const SHORT_ANSWER_WORDS = 4;
const OPTION_LENGTH = 120;
const OFFER_LENGTH = 180;

/** `reply` is what the agent said last before the prompt. */
export function answeredIn(reply: string, prompt: string): Answered | undefined {
  if (prompt === "" || prompt.length > 200) return undefined;
  const options = pickedOptions(reply, prompt);
  if (options.length > 0) {
    const lines = options.map(({ line }) => clip(oneLine(line).replace(/^[|-] ?| ?\|$/g, ""), OPTION_LENGTH));
    return { kind: "option", text: lines.join(" … ") };
  }
  if (isQuestion(prompt) || (!opensWithAssent(prompt) && wordCount(prompt) > SHORT_ANSWER_WORDS)) return undefined;
  const ending = sentencesOf(reply).filter(({ isCode }) => !isCode).slice(-3).map(({ text }) => text);
  // An offer need not be a question: "If you want, I can …". Only a bare "yes" can be taken to answer that.
  const offer = questionIn(ending) ?? (isBareAssent(prompt) ? lastStatement(ending) : undefined);
  return offer ? { kind: "offer", text: clip(offer.trim(), OFFER_LENGTH) } : undefined;
}

/** Whether a line of a reply is one of a list of options, or speaks of one by its letter. */
export function namesOption(line: string): boolean {
  return OPTION_LINE.test(line) || /(?<=\S )[A-F](?![\w'’/-])(?! [a-z]{2})/.test(line);
}

// "Want me to do that?" says little without the sentence before it.
function questionIn(ending: string[]): string | undefined {
  const index = ending.findLastIndex(isQuestion);
  const [before = "", question] = [ending[index - 1], ending[index]];
  return question && wordCount(question) <= 6 && (before + question).length <= OFFER_LENGTH
    ? before + question
    : question;
}

function lastStatement(ending: string[]): string | undefined {
  const [before = "", last = ""] = ending.slice(-2);
  return /:\W*$/.test(before) ? before + last : ending.at(-1);
}

// One choice is of the last list, which is next to the question. As many choices as lists are one of each.
function pickedOptions(reply: string, prompt: string): Option[] {
  const isBare = wordCount(prompt.replace(LABEL, " ").replace(/\b\w\d\b/g, " ")) <= SHORT_ANSWER_WORDS - 1;
  const labels = Array.from(prompt.matchAll(LABEL), (match) => ({ label: match[1]!, at: match.index }))
    // In a sentence, only a label that opens it counts, and not the article "a".
    .filter(({ label, at }) =>
      label.toLowerCase() === "a" ? /^(?:\W*$|[,;)]|\. )/.test(prompt.slice(at + 1)) : isBare || at === 0
    )
    .map(({ label }) => label.toUpperCase());
  const lists = labels.length > 0
    ? listsIn(reply).filter((list) => list.some(({ label }) => labels.includes(label)))
    : [];
  const listFor = (index: number) => labels.length === lists.length ? lists[index] : lists.at(-1);
  return labels.flatMap((label, index) => listFor(index)?.find((option) => option.label === label) ?? []);
}

function listsIn(reply: string): Option[][] {
  const lists: Option[][] = [];
  for (const line of reply.split("\n").map((raw) => raw.trim())) {
    const label = OPTION_LINE.exec(line)?.[1];
    if (label === "A" || label === "1") lists.push([]);
    const isLetter = (text = "") => text > "9";
    if (label) lists.findLast(([first]) => !first || isLetter(first.label) === isLetter(label))?.push({ label, line });
  }
  return lists.filter((list) => list.length > 1);
}
