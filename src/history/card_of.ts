import { shortenWithin } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import type { Card } from "./cards.ts";
import { conversationOf } from "./conversation.ts";
import { outcomeOf, titleOf } from "./fold/goal.ts";
import { tasksOf } from "./fold/tasks.ts";
import { editedFiles, holdsWork, turnCount } from "./fold/views.ts";
import { carriedOn } from "./lineage.ts";
import { branchOf, type Thread } from "./thread.ts";
import { clip, oneLine } from "../platform/text.ts";
import { openFailure } from "./fold/failure.ts";
import { closingQuestion, nextStep } from "./fold/next_step.ts";
import type { Fold } from "./fold/types.ts";
import { steeringOf } from "./steering.ts";

const CARD_FILES = 12;
const CARD_LINEAGE = 4;
const NEXT_LENGTH = 160;

export function cardOf(home: Home, thread: Thread): Card {
  const { fold, worktree } = thread;
  // A conversation that began with "go on" has the title of the task that it carries on.
  const work = fold.turns.length > 0 ? carriedOn(home, thread) : undefined;
  const task = work && tasksOf(work.fold).at(-1);
  const { goal, doneAt, resumed } = work ? steeringOf(home, thread.conversation, work) : {};
  const isHeadless = fold.isHeadless && !resumed && editedFiles(fold).length === 0;
  return {
    ...conversationOf(thread),
    folder: work?.folder ?? thread.folder,
    cursor: thread.bytes,
    at: fold.lastAt || (thread.seen?.at ?? 0),
    startedAt: fold.startedAt,
    turns: turnCount(fold),
    work: holdsWork(fold) || resumed !== undefined || (goal !== undefined && !work?.lineage[0] && !isHeadless),
    branch: branchOf(thread),
    goal: goal ?? titleOf(task),
    ...(doneAt
      ? { state: "done", outcome: undefined, next: undefined }
      : { outcome: outcomeOf(task), ...openEndOf(work?.fold ?? fold) }),
    continues: work?.lineage[0] ? work.lineage.slice(-CARD_LINEAGE) : undefined,
    doneAt,
    resumed,
    isHeadless: isHeadless || undefined,
    files: editedFiles(fold).slice(-CARD_FILES).map(({ path }) => shortenWithin(worktree, path)),
  };
}

function openEndOf(fold: Fold): Pick<Card, "state" | "next"> {
  const isFailing = openFailure(fold) !== undefined;
  const question = isFailing ? undefined : closingQuestion(fold);
  const step = nextStep(fold);
  const next = question ?? (step?.kind === "failure" ? `Fix ${step.text}` : step?.text);
  return {
    state: isFailing ? "failing" : question ? "waiting" : "open",
    next: next && clip(oneLine(next), NEXT_LENGTH),
  };
}
