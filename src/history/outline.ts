// From a fold to what the thread may say of it. This is the costly half of the thread, so it is done ahead.
import { shortenWithin } from "../platform/path.ts";
import { openFailure } from "./fold/failure.ts";
import { goalLine, goalOf } from "./fold/goal.ts";
import type { Sentence } from "./fold/sentences.ts";
import { tasksOf } from "./fold/tasks.ts";
import type { Fold } from "./fold/types.ts";
import { editedFiles, openItems } from "./fold/views.ts";
import { goalRoom, layOut, type Outline } from "./render.ts";
import type { Selection } from "./selection.ts";
import { type Message, messagesOf } from "./timeline.ts";

const ERROR_LINES = 3;

/** `withSummary` is for a reader who lacks the host's summary, as a new conversation does. `goal` is from `rouse goal`. */
export function outlineOf(
  fold: Fold,
  worktree: string,
  budget: number,
  { goal: setGoal, withSummary }: { goal?: string; withSummary?: boolean } = {},
): Outline {
  const tasks = tasksOf(fold);
  const [found, open] = [goalOf(tasks.at(-1)), openFailure(fold)];
  const goal = setGoal ?? (found ? goalLine(found, goalRoom(budget)) : "");
  const outline: Outline = {
    goal,
    messages: messagesOf(tasks, goal, withSummary ? fold.summary : undefined),
    task: Math.max(tasks.length - 1, 0),
    plan: openItems(tasks.at(-1) ?? fold).map(({ text, status }) =>
      status === "active" ? `${text} (in progress)` : text
    ),
    files: editedFiles(fold).map(({ path }) => shortenWithin(worktree, path)),
    failure: open && {
      command: open.command,
      exitCode: open.failure.exitCode,
      isStale: open.isStale,
      lines: open.failure.lines.slice(0, ERROR_LINES),
    },
  };
  return { ...outline, messages: narrowed(layOut({ outline }, budget).selection) };
}

// Only what was chosen, from which a later selection for no more room is quick to make. One empty sentence stands for
// each run of those left out.
function narrowed({ messages, chosen }: Selection): Message[] {
  return messages.flatMap((message, at) => {
    const isChosen = (index: number) => chosen[at]![index] === true;
    if (message.isLastReply) return message;
    if (!chosen[at]!.includes(true)) return [];
    const kept = [...message.sentences.keys()].filter((index) => isChosen(index) || index === 0 || isChosen(index - 1));
    const sentences = kept.map((index): Sentence => {
      const { lead, ...sentence } = message.sentences[index]!;
      return isChosen(index) ? { ...sentence, lead: lead && kept.indexOf(lead) } : { ...sentence, text: "" };
    });
    return { ...message, sentences, worths: kept.map((index) => isChosen(index) ? message.worths[index]! : 0) };
  });
}
