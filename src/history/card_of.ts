import { shortenWithin } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import type { Card } from "./cards.ts";
import { conversationOf } from "./conversation.ts";
import { outcomeOf, titleOf } from "./fold/goal.ts";
import { tasksOf } from "./fold/tasks.ts";
import { editedFiles, holdsWork, turnCount } from "./fold/views.ts";
import { carriedOn } from "./lineage.ts";
import { branchOf, type Thread } from "./thread.ts";

const CARD_FILES = 12;

export function cardOf(home: Home, thread: Thread): Card {
  const { fold, worktree } = thread;
  // A conversation that began with "go on" has the title of the task that it carries on.
  const work = fold.turns.length > 0 ? carriedOn(home, thread) : undefined;
  const task = work && tasksOf(work.fold).at(-1);
  return {
    ...conversationOf(thread),
    folder: work?.folder ?? thread.folder,
    cursor: thread.bytes,
    at: fold.lastAt || (thread.seen?.at ?? 0),
    startedAt: fold.startedAt,
    turns: turnCount(fold),
    work: holdsWork(fold),
    branch: branchOf(thread),
    goal: titleOf(task),
    outcome: outcomeOf(task),
    files: editedFiles(fold).slice(-CARD_FILES).map(({ path }) => shortenWithin(worktree, path)),
  };
}
