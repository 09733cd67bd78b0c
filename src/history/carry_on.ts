// Closing work and taking it up again, whether a command, an MCP tool or a line in a transcript asks for it.
import type { Home } from "../state/home.ts";
import { titleOf } from "./fold/goal.ts";
import { tasksOf } from "./fold/tasks.ts";
import { carriedOn, inheritByChoice, workOf } from "./lineage.ts";
import { discardPrepared } from "./prepared.ts";
import { steer, steeringOf } from "./steering.ts";
import type { Conversation } from "./conversation.ts";
import { branchOf, loadThread, type Thread } from "./thread.ts";
import { cardOf } from "./card_of.ts";
import { recentCards, saveCard } from "./cards.ts";
import { editedFiles, turnCount } from "./fold/views.ts";
import { latestWork } from "./latest.ts";

/** A conversation of so few turns that edits nothing and says "done" means the work that it was shown. */
const FEW_TURNS = 2;

/** Makes `older` the work of this worktree and, if there is one, of the running conversation `heir`. */
export function carryOn(home: Home, older: Thread, worktree: string, at: number, heir?: Conversation): void {
  steer(home, older.conversation, "resumed", { at, worktree });
  renewCards(home, older);
  if (!heir || heir.conversation === older.conversation) return;
  const work = workOf(home, older);
  if (work.lineage.includes(heir.conversation)) return;
  inheritByChoice(home, heir, older.conversation, work);
  // Otherwise the prompt that asked to resume would pass for the goal.
  const text = steeringOf(home, older.conversation, work).goal ?? titleOf(tasksOf(work.fold).at(-1)) ?? "";
  steer(home, heir.conversation, "goal", { at, text });
  renewCards(home, heir);
}

/** `isOwn` when that conversation's agent asks. */
export function closeWork(home: Home, thread: Thread, at: number, isOwn: boolean): void {
  const others = recentCards(home, thread).filter(({ conversation }) => conversation !== thread.conversation);
  const shown = isOwn && editedFiles(thread.fold).length === 0
    ? latestWork(others, thread.worktree, branchOf(thread))
    : undefined;
  const isMeant = shown &&
    (turnCount(thread.fold) <= FEW_TURNS || carriedOn(home, thread).lineage.includes(shown.conversation));
  for (const work of isMeant ? [thread, shown] : [thread]) {
    steer(home, work.conversation, "done", { at });
    renewCards(home, work);
  }
}

/** After a change to its marks, which hold for the conversations that carry it on too. */
export function renewCards(home: Home, work: Conversation): void {
  const heirs = recentCards(home, work).filter(({ continues }) => continues?.includes(work.conversation));
  for (const { conversation } of [work, ...heirs]) {
    const thread = loadThread(home, conversation);
    discardPrepared(home, conversation);
    if (thread) saveCard(home, cardOf(home, thread));
  }
}
