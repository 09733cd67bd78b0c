// What `rouse goal`, `rouse done` and `rouse resume` have said of a piece of work. Each is a mark on one conversation,
// and holds for those that carry it on.
import type { Home } from "../state/home.ts";
import { Marks } from "../state/marks.ts";
import { asksNothing } from "./fold/small_talk.ts";
import { tasksOf } from "./fold/tasks.ts";
import type { Fold, Turn } from "./fold/types.ts";
import { isMostlyIn } from "./fold/words.ts";
import type { Work } from "./lineage.ts";

interface SteeringMarks {
  /** An empty text takes an earlier goal back. */
  goal: { at: number; text: string; byAgent?: boolean };
  done: { at: number; isMerge?: boolean };
  /** `worktree` is where it is to be carried on. */
  resumed: { at: number; worktree: string };
}

interface Steering {
  goal?: string;
  doneAt?: number;
  resumed?: SteeringMarks["resumed"];
}

/** How far back in a lineage a mark is looked for. */
const LOOKED_BACK = 20;

/** The later one wins, so a transcript that is read again undoes nothing. */
export function steer<Name extends keyof SteeringMarks>(
  home: Home,
  conversation: string,
  name: Name,
  mark: SteeringMarks[Name],
): void {
  const marks = new Marks(home, conversation);
  if (mark.at >= (marks.get<{ at: number }>(name)?.at ?? 0)) marks.set(name, mark);
}

export function steeringOf(home: Home, conversation: string, { fold, lineage }: Omit<Work, "notes">): Steering {
  const all = [...lineage.slice(-LOOKED_BACK), conversation].map((each) => new Marks(home, each));
  const latest = <Name extends keyof SteeringMarks>(name: Name) =>
    all.flatMap((marks) => marks.get<SteeringMarks[Name]>(name) ?? []).sort((a, b) => b.at - a.at)[0];
  const [goal, done] = [latest("goal"), latest("done")];
  const reopenedAt = Math.max(latest("resumed")?.at ?? 0, goal?.text ? goal.at : 0);
  const isDone = done && done.at >= reopenedAt && !fold.turns.some((turn) => reopens(turn, done));
  return {
    goal: goal?.text && isInForce(goal, fold) ? goal.text + (goal.byAgent ? " [set by the agent]" : "") : undefined,
    doneAt: isDone ? done.at : undefined,
    resumed: all.at(-1)!.get("resumed"),
  };
}

// The first task may begin after the goal was set, and a later one may be a part of that goal.
function isInForce({ at, text }: SteeringMarks["goal"], fold: Fold): boolean {
  const openings = tasksOf(fold).slice(1).map(({ requests }) => requests[0]!.turns[0]);
  return openings.every((turn) => turn.at <= at || isMostlyIn(turn.prompt, text, 0.5));
}

// Thanks do not undo the user's own word. A merge is only a sign, so after one any prompt counts.
function reopens({ at, prompt, files, toolCalls }: Turn, done: SteeringMarks["done"]): boolean {
  if (files.some((file) => file.at > done.at)) return true;
  return at > done.at && (done.isMerge === true || toolCalls > 0 || !asksNothing(prompt));
}
