// What was said, in the order said, and what each sentence of it is worth to a reader who has lost it.
import type { Quote } from "../core/entry.ts";
import { clip, oneLine } from "../platform/text.ts";
import { namesOption } from "./fold/answer.ts";
import { answerNote } from "./fold/goal.ts";
import { isFollowUp } from "./fold/requests.ts";
import { type Sentence, sentencesOf } from "./fold/sentences.ts";
import { isSmallTalk } from "./fold/small_talk.ts";
import type { Task } from "./fold/tasks.ts";
import type { Reply, Turn } from "./fold/types.ts";
import { lastReply } from "./fold/views.ts";
import { isQuestion } from "./fold/words.ts";
import { worthOf } from "./fold/worth.ts";

export interface Message {
  speaker: "User" | "Agent" | "Subagent" | "Host";
  /** The index of its task. */
  task: number;
  sentences: Sentence[];
  /** For each sentence. 0 for one that is not to be shown. */
  worths: number[];
  weight: number;
  isLastReply?: boolean;
}

interface Draft extends Omit<Message, "worths" | "task"> {
  /** Picks the sentences that are shown elsewhere, or would mislead. */
  omits?(sentence: Sentence): boolean;
}

/** What a sentence counts for, by who said it and where. */
const WEIGHTS = {
  /** Only the user can say again what the user wants. */
  statement: 2,
  /** A question that an earlier task answered without changing anything, or a bare "yes" there. */
  question: 1,
  lastReply: 2,
  /** The reply that ends a turn, and a plan. */
  outcome: 1,
  /** A reply in mid-turn that follows a setback, or one of the last few of a turn that is still running. */
  finding: 0.8,
  /** Any other reply in mid-turn is mostly narration. */
  remark: 0.4,
  summary: 0.8,
};
/** The agent's words count half as much after so many requests. The user's never count less than half. */
const HALF_LIFE = 4;
/** A paste is shown for so many turns. After that its error has been dealt with. */
const PASTE_LIFE = 3;
const REMINDER_LENGTH = 50;

/** `goal` is the text of the goal's line. `summary` is the host's, where the reader does not have it already. */
export function messagesOf(tasks: Task[], goal: string, summary?: Quote): Message[] {
  const turns = tasks.flatMap((task) => task.turns);
  const last = lastReply({ turns });
  const plan = turns.flatMap(({ replies }) => replies).findLast(({ isPlan }) => isPlan);
  const drafts: (Draft & { task: number })[] = [];
  if (summary) {
    drafts.push({ speaker: "Host", task: -1, sentences: sentencesOf(summary.text), weight: WEIGHTS.summary });
  }
  const isStep = turns.map((turn) => turn.files.length > 0 || !isFollowUp(turn));
  let position = 0;
  for (const [task, { turns: own, requests }] of tasks.entries()) {
    const isInHand = task === tasks.length - 1;
    for (const [index, turn] of own.entries()) {
      const later = turns.slice(++position);
      const recency = HALF_LIFE / (HALF_LIFE + isStep.slice(position).filter(Boolean).length);
      const prompt = promptDraft(turn, later, isInHand, turn === requests[0]?.turns[0], goal);
      if (prompt) drafts.push({ ...prompt, task, weight: prompt.weight * Math.max(recency, 0.5) });
      if (isOvertaken(turn, own.slice(index + 1), isInHand)) continue;
      // A plan is replaced by the next one.
      const replies = turn.replies.filter((reply) => !reply.isPlan || reply === plan);
      for (const draft of agentDrafts({ ...turn, replies }, later[0], last)) {
        drafts.push({ ...draft, task, weight: draft.weight * (draft.isLastReply ? 1 : recency) });
      }
    }
  }
  return weigh(drafts, goal);
}

// A diagnosis, a review or a proposal tells how things stood. It no longer holds once the agent has changed them and the
// work has moved on, or has been told to look again.
function isOvertaken(turn: Turn, rest: Turn[], isInHand: boolean): boolean {
  if (turn.files.length > 0 || turn.isShipped) return false;
  const change = rest.findIndex(({ files, isClosed }) => files.length > 0 && isClosed);
  if (change >= 0) return !isInHand || rest.slice(change + 1).some((later) => !isFollowUp(later));
  const [next] = rest;
  return next !== undefined && turn.toolCalls > 0 && next.toolCalls > 0 && next.isClosed && !next.isShipped &&
    isFollowUp(next);
}

function promptDraft(
  turn: Turn,
  later: Turn[],
  isInHand: boolean,
  opensTask: boolean,
  goal: string,
): Draft | undefined {
  const { prompt, answered, pasted } = turn;
  const isResent = turn.replies.length + turn.toolCalls === 0 && later[0]?.prompt.startsWith(prompt);
  const isRepeated = !answered && later.some((other) => other.prompt === prompt);
  const isFiller = (isSmallTalk(prompt) || /^\/\S+$/.test(prompt)) && !answered && !pasted &&
    (later.length > 0 || turn.replies.length > 0);
  if (isResent || isRepeated || isFiller) return undefined;

  const one = (text: string): Sentence[] => [{ text: `${text} `, line: 0, isCode: false }];
  const isBare = answered && isFollowUp(turn);
  const text = oneLine(prompt);
  // The goal's line has it already. A reminder keeps its place in the order.
  if (isInHand && !isBare && goal.includes(text)) {
    return opensTask
      ? undefined
      : { speaker: "User", sentences: one(clip(text, REMINDER_LENGTH)), weight: WEIGHTS.statement };
  }
  const sentences = isBare ? one(`${text} ${answerNote(answered)}`) : sentencesOf(prompt);
  if (answered && !isBare) sentences.push(...one(answerNote(answered)));
  if (pasted && isInHand && later.length < PASTE_LIFE) sentences.push(...one(`[pasted: ${pasted}]`));
  const isSlight = isBare
    ? answered.kind === "offer"
    : turn.files.length === 0 && isQuestion(text) && sentences.length === 1;
  const omits = (sentence: Sentence) => !isBare && sentence !== sentences[0] && goal.includes(sentence.text.trim());
  return {
    speaker: "User",
    sentences,
    weight: WEIGHTS[isSlight && later.length > 2 ? "question" : "statement"],
    omits,
  };
}

function agentDrafts(turn: Turn, next: Turn | undefined, last: Reply | undefined): Draft[] {
  const answered = next?.answered;
  // Beside the option that was picked, the others and the agent's advice would read as the decision.
  const omits = ({ text }: Sentence) =>
    answered !== undefined &&
    (answered.text.includes(text.trim()) || (answered.kind === "option" && namesOption(text)));
  const replies = turn.replies.map((reply, index) => {
    const left = turn.replies.length - 1 - index;
    const isFinding = reply.followsSetback || (!next && !turn.isClosed && left <= 3);
    const role = reply === last
      ? "lastReply"
      : left === 0 || reply.isPlan
      ? "outcome"
      : isFinding
      ? "finding"
      : "remark";
    const draft: Draft = { speaker: "Agent", sentences: sentencesOf(reply.text), weight: WEIGHTS[role] };
    return {
      ...draft,
      offset: reply.offset,
      isLastReply: reply === last,
      omits: left === 0 && reply !== last ? omits : undefined,
    };
  });
  const results = (turn.subagents ?? []).map(({ offset, task, text }) => {
    const isReported = offset < (turn.replies.at(-1)?.offset ?? 0);
    const weight = isReported ? WEIGHTS.remark / 2 : WEIGHTS.lastReply;
    return { offset, speaker: "Subagent" as const, sentences: sentencesOf(`${task}: ${text}`), weight };
  });
  return [...replies, ...results].sort((a, b) => a.offset - b.offset);
}

// A word is news only in the weightiest message that has it.
function weigh(drafts: (Draft & { task: number })[], goal: string): Message[] {
  const [known, said] = [new Set<string>(), new Set<string>()];
  const messages = new Map<Draft, Message>();
  worthOf(sentencesOf(goal), known);
  for (const draft of drafts.toReversed().sort((a, b) => b.weight - a.weight)) {
    const worths = worthOf(draft.sentences, known).map((worth, index) => {
      const sentence = draft.sentences[index]!;
      const isRepeat = !draft.isLastReply && sentence.text.length > 20 && said.has(sentence.text);
      said.add(sentence.text);
      return isRepeat || draft.omits?.(sentence) ? 0 : Math.max(worth, 0.001) * draft.weight;
    });
    messages.set(draft, { ...draft, worths });
  }
  return drafts.map((draft) => messages.get(draft)!);
}
