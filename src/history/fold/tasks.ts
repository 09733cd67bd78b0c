// Groups a conversation's turns into tasks. What the agent did tells more than the words of a prompt.
import { basename } from "../../platform/path.ts";
import { type Request, requestsOf, responseOf } from "./requests.ts";
import type { Fold, Turn } from "./types.ts";
import { openItems } from "./views.ts";
import { exactThingsIn, isMostlyIn, sharedStems, stemsOf } from "./words.ts";

export interface Task {
  /** The first one began it. */
  requests: Request[];
  turns: Turn[];
}

/** A request is compared with so many of the latest ones. */
const COMPARED = 4;

/** Oldest first. The last is the task in hand. */
export function tasksOf({ turns }: Pick<Fold, "turns">): Task[] {
  const tasks: Task[] = [];
  const requests = requestsOf(turns);
  for (const [index, request] of requests.entries()) {
    const task = tasks.at(-1);
    if (task && !beginsTask(request, task, requests[index + 1])) task.requests.push(request);
    else tasks.push({ requests: [request], turns: [] });
    tasks.at(-1)!.turns.push(...request.turns);
  }
  // Greetings and first drafts belong to no request.
  const starts = tasks.map((task, index) => index === 0 ? 0 : turns.indexOf(task.turns[0]!));
  return tasks.map((task, index) => ({ ...task, turns: turns.slice(starts[index], starts[index + 1]) }));
}

/** Whether its edits were all committed, pushed or put up for review. */
export function isShipped({ turns }: Pick<Task, "turns">): boolean {
  return turns.findLast(({ files, isShipped }) => files.length > 0 || isShipped)?.isShipped === true;
}

function beginsTask(request: Request, task: Task, next: Request | undefined): boolean {
  const [first, last] = [request.turns[0], task.turns.at(-1)!];
  const [edited, editedBefore] = [pathsOf(request), pathsOf(task)];
  const isUnfinished = hasOpenPlan(task) || last.checks.at(-1)?.failure !== undefined;
  if (first.isGoal || asksTheSameOfAnother(first, task.requests[0]!.turns[0])) return true;
  // The user broke in to steer.
  if (!last.isClosed && last.files.length === 0) return false;
  if (isUnfinished) return false;
  if (isShipped(task)) return true;
  if (edited.some((path) => editedBefore.includes(path)) || usesItsWords(first, task)) return false;
  if (edited.length > 0 && editedBefore.length > 0) return true;
  if (picksUpTheAnswer(first, last)) return false;
  // A question on the side ends nothing: the work goes on after it, or may.
  const isAside = editedBefore.length > 0 &&
    (next ? pathsOf(next).some((path) => editedBefore.includes(path)) : request.turns.every(isTalk));
  return !isAside;
}

// As in "the same for UC-14": the words of the task's first request, with another name or number.
function asksTheSameOfAnother({ prompt }: Turn, opening: Turn): boolean {
  return stemsOf(prompt).length >= 4 && isMostlyIn(prompt, opening.prompt, 0.9) &&
    exactThingsIn(prompt).some((thing) => !opening.prompt.includes(thing));
}

function usesItsWords({ prompt }: Turn, { requests }: Task): boolean {
  const compared = [requests[0]!, ...requests.slice(-COMPARED)].map(({ turns }) => turns[0].prompt);
  return isMostlyIn(prompt, compared.join(" "), 0.4);
}

// The prompt answers the agent or uses its words, or the agent goes on about the same things or edits what was named.
function picksUpTheAnswer(turn: Turn, before: Turn): boolean {
  const [response, earlier] = [responseOf(turn), `${before.prompt} ${responseOf(before)}`];
  const names = stemsOf(turn.files.map(({ path }) => basename(path).split(".", 1)[0]).join(" "));
  return turn.answered !== undefined || sharedStems(names, earlier) > 0 || isMostlyIn(turn.prompt, earlier, 0.4) ||
    isMostlyIn(earlier, response, 0.3) ||
    isMostlyIn(response, earlier, 0.3);
}

// Agents often leave the last item unticked, so a plan ends with a commit too.
function hasOpenPlan(task: Task): boolean {
  return openItems(task).length > 0 && !isShipped(task);
}

function isTalk({ toolCalls, isClosed }: Turn): boolean {
  return toolCalls === 0 && isClosed;
}

function pathsOf({ turns }: Pick<Task, "turns">): string[] {
  return turns.flatMap(({ files }) => files.map(({ path }) => path));
}
