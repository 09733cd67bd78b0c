// From a fold to what the thread may say of it. This is the costly half of the thread, so it is done ahead.
import { openFailure } from "./fold/failure.ts";
import { goalLine, goalOf } from "./fold/goal.ts";
import { tasksOf } from "./fold/tasks.ts";
import type { Fold } from "./fold/types.ts";
import { editedFiles, openItems } from "./fold/views.ts";
import { goalRoom, layOut, type Outline } from "./render.ts";
import { messagesOf } from "./timeline.ts";

const ERROR_LINES = 3;

/** `withSummary` is for a reader who lacks the host's summary, as a new conversation does. */
export function outlineOf(fold: Fold, worktree: string, budget: number, withSummary = false): Outline {
  const tasks = tasksOf(fold);
  const [found, open] = [goalOf(tasks.at(-1)), openFailure(fold)];
  const goal = found ? goalLine(found, goalRoom(budget)) : "";
  const outline: Outline = {
    goal,
    messages: messagesOf(tasks, goal, withSummary ? fold.summary : undefined),
    task: Math.max(tasks.length - 1, 0),
    plan: openItems(tasks.at(-1) ?? fold).map(({ text, status }) =>
      status === "active" ? `${text} (in progress)` : text
    ),
    files: editedFiles(fold).map(({ path }) => path),
    failure: open && {
      command: open.command,
      exitCode: open.failure.exitCode,
      isStale: open.isStale,
      lines: open.failure.lines.slice(0, ERROR_LINES),
    },
  };
  return { ...outline, messages: layOut({ outline, worktree }, budget).selection.narrowed() };
}
