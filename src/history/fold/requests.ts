// Tells a prompt that asks for something from one that only moves the work along.
import { encodeText } from "../../platform/text.ts";
import { isSmallTalk } from "./small_talk.ts";
import type { Turn } from "./types.ts";
import { exactThingsIn, isQuestion, sharedStems, stemsOf, wordCount } from "./words.ts";

/** A prompt that asks for something, and the follow-ups to it. */
export interface Request {
  /** The first is the one that asks. */
  turns: [Turn, ...Turn[]];
}

/** Up to so many words, a prompt is a follow-up unless it names a subject. */
const FEW_WORDS = 3;
const SHORT_PROMPT_WORDS = 6;
const LONGEST_GO_ON_BYTES = 12;
const WRAP_UP_WORDS = 12;
/** An answer up to this long only acknowledges. */
const ACKNOWLEDGEMENT = 120;

export function requestsOf(turns: Turn[]): Request[] {
  const requests: Request[] = [];
  for (const turn of turns) {
    const last = requests.at(-1);
    // A greeting, or a prompt that was sent again with more words, leads up to the request and is not one itself.
    if (last && last.turns.every((before) => leadsUpTo(before, turn))) last.turns = [turn];
    else if (last && isFollowUp(turn)) last.turns.push(turn);
    else requests.push({ turns: [turn] });
  }
  return requests;
}

/** Whether the prompt agrees, picks an option, says "go on" or "commit it", or is only taken note of. */
export function isFollowUp(turn: Turn): boolean {
  const { prompt, answered, files, toolCalls, replies, isClosed } = turn;
  if (turn.isGoal) return false;
  if (isSmallTalk(prompt) || answered?.kind === "dialog") return !turn.pasted;
  const words = wordCount(prompt);
  if (answered && words <= SHORT_PROMPT_WORDS && (answered.kind === "option" || words <= FEW_WORDS)) return true;
  if (turn.isShipped && words <= (files.length > 0 ? FEW_WORDS : WRAP_UP_WORDS)) return true;
  const reply = toolCalls === 0 && isClosed ? replies.at(-1)!.text : undefined;
  if (reply !== undefined && reply.length <= ACKNOWLEDGEMENT && !isQuestion(prompt) && !/[?？]/.test(reply)) {
    return true;
  }
  return words <= FEW_WORDS && !turn.pasted && !namesSubject(turn);
}

/** All that the agent said and the files that it edited, for comparing words. */
export function responseOf({ replies, files }: Turn): string {
  return [...replies.map(({ text }) => text), ...files.map(({ path }) => path.split(/[\\/]/).slice(-2).join(" "))].join(
    " ",
  );
}

// The agent takes up the words of a subject, and not those of "go on". Where it said little, length has to tell.
function namesSubject(turn: Turn): boolean {
  const { prompt } = turn;
  const [stems, response] = [stemsOf(prompt), responseOf(turn)];
  if (prompt.startsWith("/") || exactThingsIn(prompt).length > 0 || sharedStems(stems, response) > 0) return true;
  return response.length <= ACKNOWLEDGEMENT && stems.length > 1 && encodeText(prompt).length > LONGEST_GO_ON_BYTES;
}

function leadsUpTo(before: Turn, turn: Turn): boolean {
  if (before.toolCalls > 0) return false;
  return before.replies.length === 0
    ? isSmallTalk(before.prompt) || turn.prompt.startsWith(before.prompt.slice(0, 40))
    : isFollowUp(before) && !isFollowUp(turn) && wordCount(before.prompt) <= WRAP_UP_WORDS;
}
