// Cuts a message into sentences. Only white space ever changes.
import { head } from "../../platform/text.ts";

export interface Sentence {
  /** With the space that follows it, if one does. */
  text: string;
  /** The line that it is on, from 0. */
  line: number;
  /** Whether it is inside a code fence. */
  isCode: boolean;
  /** For a list item: the index of what introduces the list. Without "Do not:", an item would mean its opposite. */
  lead?: number;
}

export const CUT = "…";
export const LIST_MARK = /^(?:[-*+•] |・|(?:\*\*)?\d{1,2}[.)] |\|)/;
export const FENCE = /^(?:```|~~~)[^`]*$/;

const BOUNDARY = /(?<=[.!?؟।]["'”»)*]{0,2} )|(?<=[。！？])(?![」』）。！？ ])/;
/** Anything shorter is an abbreviation, a number in a list or an exclamation, and stays with what follows. */
const SHORTEST = 12;
const ABBREVIATION = /(?:^|[ (])(?:[^\s\d]\.)?[^\s\d]\. $|\b(?:vs|cf|ca|bzw|Nr|Dr)\. $/;
const LONGEST = 240;
const LONGEST_LEAD = 80;

export function sentencesOf(message: string): Sentence[] {
  const sentences: Sentence[] = [];
  let isCode = false;
  let lead: number | undefined;
  for (const [line, raw] of message.split("\n").entries()) {
    const text = raw.replace(/\s+/g, " ").trim();
    if (text === "") continue;
    const isFence = FENCE.test(text);
    const isListed = !isCode && LIST_MARK.test(text);
    for (const piece of isCode ? [`${text} `] : splitLine(`${text} `)) {
      for (const part of breakRunOn(piece)) {
        sentences.push({ text: part, line, isCode: isCode || isFence, lead: isListed ? lead : undefined });
      }
    }
    if (isFence) isCode = !isCode;
    const introduces = /^#|^\*\*.+\*\*$|[:：]\**$/.test(text) && sentences.at(-1)!.text.length <= LONGEST_LEAD;
    if (!isListed) lead = introduces ? sentences.length - 1 : undefined;
  }
  return sentences;
}

function splitLine(line: string): string[] {
  const pieces: string[] = [];
  for (const piece of line.split(BOUNDARY)) {
    const last = pieces.at(-1);
    const isUnfinished = last?.endsWith(" ") && (last.length < SHORTEST || ABBREVIATION.test(last.slice(-8)));
    if (isUnfinished) pieces[pieces.length - 1] += piece;
    else pieces.push(piece);
  }
  return pieces;
}

// Text without full stops is cut at a comma, or failing that at a space.
function breakRunOn(sentence: string): string[] {
  const pieces: string[] = [];
  let rest = sentence;
  while (rest.length > LONGEST) {
    const start = head(rest, LONGEST);
    const after = (mark: string) => start.includes(mark) ? start.lastIndexOf(mark) + mark.length : 0;
    const ends = [Math.max(...[", ", "; ", "，", "、"].map(after)), after(" ")];
    const end = ends.find((at) => at > LONGEST / 3) ?? start.length;
    pieces.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return rest ? [...pieces, rest] : pieces;
}
