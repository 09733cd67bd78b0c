// What the task in hand is, in the words that were said.
import type { Quote } from "../../core/entry.ts";
import { clip, oneLine } from "../../platform/text.ts";
import { isFollowUp, type Request, responseOf } from "./requests.ts";
import { sentencesOf } from "./sentences.ts";
import { opensWithRefusal } from "./small_talk.ts";
import type { Task } from "./tasks.ts";
import type { Answered, Turn } from "./types.ts";
import { openItems } from "./views.ts";
import { isMostlyIn, isQuestion, wordCount } from "./words.ts";
import { shorten } from "./worth.ts";

export interface Goal {
  /** The request that the task goes back to. */
  opening: Turn;
  /** The latest request, if that is another. */
  latest?: Turn;
  /** The follow-up with which the user last took an offer or an option, and set the agent to work. */
  agreement?: Turn;
  /** The plan that the host put to the user. */
  plan?: Quote;
}

/** After so many more requests, the first one stands for the task only while its subject still comes up. */
const DRIFT = 3;
/** In tool calls. An edited file counts as much. */
const SOME_WORK = 10;

export function goalOf(task: Task | undefined): Goal | undefined {
  // A prompt that got no response at all was withdrawn by what followed it.
  const counts = ({ turns: [first, next] }: Request) =>
    first.prompt !== "" && (first.toolCalls + first.replies.length > 0 || next?.prompt !== "");
  const requests = task?.requests.filter(counts) ?? [];
  const last = requests.at(-1);
  if (!task || !last) return undefined;
  const [opening, latest] = [openingOf(task, requests).turns[0], last.turns[0]];
  const agreed = last.turns.findLast(({ toolCalls, files, isShipped }) => toolCalls > 0 && (files[0] || !isShipped));
  const takesOffer = agreed?.answered && isFollowUp(agreed) && !opensWithRefusal(agreed.prompt);
  return {
    opening,
    latest: latest.prompt === opening.prompt ? undefined : latest,
    agreement: takesOffer ? agreed : undefined,
    plan: task.turns.flatMap(({ replies }) => replies).findLast(({ isPlan }) => isPlan),
  };
}

/** One line of at most `length` characters. */
export function goalLine({ opening, latest, agreement, plan }: Goal, length: number): string {
  const planTitle = plan && clip(oneLine(plan.text.split("\n", 1)[0]!.replace(/^#+ /, "")), length / 4);
  const tail = [
    planTitle && !(latest ?? opening).prompt.includes(planTitle) && !opening.prompt.includes(planTitle) &&
    `[plan: ${planTitle}]`,
    agreement && agreement !== (latest ?? opening) && `Then: ${excerpt(agreement, length / 3)}`,
  ].filter(Boolean).map((part) => ` ${part}`).join("");
  const room = length - tail.length;
  const now = latest ? ` Now: ${excerpt(latest, Math.max(room / 2, room - 7 - opening.prompt.length))}` : "";
  return clip(excerpt(opening, room - now.length) + now + tail, length);
}

/** What a short prompt answers, to go after it. */
export function answerNote({ kind, text }: Answered, length = Infinity): string {
  return `[${kind === "option" ? "option" : "in reply to"}: ${clip(text, length)}]`;
}

/** For a list of conversations. */
export function titleOf(task: Task | undefined): string | undefined {
  const goal = goalOf(task);
  return goal && excerpt(goal.opening, 200);
}

/** What the agent last reported of it, in a sentence. */
export function outcomeOf(task: Task | undefined): string | undefined {
  const closed = task?.turns.filter(({ isClosed }) => isClosed) ?? [];
  const turn = closed.findLast(({ toolCalls }) => toolCalls > 0) ?? closed.findLast((each) => !isFollowUp(each));
  const sentences = sentencesOf(turn?.replies.at(-1)?.text ?? "").filter(({ isCode }) => !isCode);
  const first = sentences.find(({ text }) => text.length > 24 && !/^#|:\W*$/.test(text)) ?? sentences[0];
  return first && clip(first.text.trim(), 160);
}

function excerpt(turn: Turn, length: number): string {
  if (turn.answered && isFollowUp(turn)) {
    return `${clip(oneLine(turn.prompt), length / 2)} ${answerNote(turn.answered, length * 0.75)}`;
  }
  const text = oneLine(
    turn.pasted && turn.prompt.length < length / 3 ? `${turn.prompt} [pasted: ${turn.pasted}]` : turn.prompt,
  );
  // The start of a long prompt says what is wanted, and a pasted plan has its title there.
  const start = clip(text, length);
  return text.length <= 3 * length
    ? start
    : clip(oneLine(shorten(turn.prompt.slice(0, 3 * length), length)), length) || start;
}

// In a long task the first request may be long done with. Then it is the latest one that set much work going.
function openingOf(task: Task, requests: Request[]): Request {
  const latest = requests.at(-1)!;
  const [first = latest, ...later] = requests.filter((request, index) =>
    request === latest || !isFalseStart(request, requests.slice(index + 1))
  );
  if (later.length <= DRIFT || first.turns[0].isGoal) return first;
  const [open] = openItems(task);
  const planned = requests.find(({ turns }) =>
    turns.some(({ plan }) => plan?.items.some(({ text }) => text === open?.text))
  );
  const recent = later.slice(-DRIFT - 1).flatMap(({ turns }) => turns).map((turn) =>
    `${turn.prompt} ${responseOf(turn)}`
  );
  if (planned || isMostlyIn(first.turns[0].prompt, recent.join(" "), 0.5)) return planned ?? first;
  return later.findLast((request) => workIn(request) >= SOME_WORK && wordCount(request.turns[0].prompt) > 5) ?? first;
}

// The agent only talked, and the prompt says little or has nothing to do with the work that followed.
function isFalseStart({ turns }: Request, later: Request[]): boolean {
  const { prompt } = turns[0];
  if (turns[0].isGoal || turns[0].replies.length === 0 || turns.some(({ toolCalls }) => toolCalls > 0)) return false;
  if (wordCount(prompt) <= (isQuestion(prompt) ? 3 : 6)) return true;
  const work = later.flatMap((request) => request.turns).find(({ files }) => files.length > 0);
  return work !== undefined && !work.answered && !isMostlyIn(prompt, `${work.prompt} ${responseOf(work)}`, 0.25);
}

function workIn({ turns }: Request): number {
  return turns.reduce((sum, { toolCalls, files }) => sum + toolCalls + SOME_WORK * files.length, 0);
}
