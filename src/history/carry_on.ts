import type { Home } from "../state/home.ts";
import { titleOf } from "./fold/goal.ts";
import { tasksOf } from "./fold/tasks.ts";
import { inheritByChoice, workOf } from "./lineage.ts";
import { discardPrepared } from "./prepared.ts";
import { steer, steeringOf } from "./steering.ts";
import type { Conversation } from "./conversation.ts";
import type { Thread } from "./thread.ts";

/** Makes `older` the work of this worktree and, if there is one, of the running conversation `heir`. */
export function carryOn(home: Home, older: Thread, worktree: string, at: number, heir?: Conversation): void {
  steer(home, older.conversation, "resumed", { at, worktree });
  discardPrepared(home, older.conversation);
  if (!heir || heir.conversation === older.conversation) return;
  const work = workOf(home, older);
  if (work.lineage.includes(heir.conversation)) return;
  inheritByChoice(home, heir, older.conversation, work);
  // Otherwise the prompt that asked to resume would pass for the goal.
  const text = steeringOf(home, older.conversation, work).goal ?? titleOf(tasksOf(work.fold).at(-1)) ?? "";
  steer(home, heir.conversation, "goal", { at, text });
  discardPrepared(home, heir.conversation);
}
