// Makes a conversation's work ready to print.
import { stampOf } from "../platform/files.ts";
import { dirname } from "../platform/path.ts";
import { VERSION } from "../platform/version.ts";
import type { Home } from "../state/home.ts";
import { swallow } from "../state/swallow.ts";
import { cardOf } from "./card_of.ts";
import { type Card, saveCard } from "./cards.ts";
import type { Conversation } from "./conversation.ts";
import { isShipped, tasksOf } from "./fold/tasks.ts";
import type { Fold } from "./fold/types.ts";
import { editedFiles, turnCount } from "./fold/views.ts";
import { carriedOn } from "./lineage.ts";
import type { Link } from "./links.ts";
import { outlineOf } from "./outline.ts";
import { type Prepared, savePrepared } from "./prepared.ts";
import { HOOK_LIMIT } from "./read.ts";
import { peekThread, type SyncOptions, syncThread } from "./sync.ts";
import type { Thread } from "./thread.ts";
import { steeringOf } from "./steering.ts";

/** Brings the thread up to date, and stores it prepared. */
export async function prepare(
  home: Home,
  conversation: Conversation,
  budget: number,
  options: SyncOptions = {},
): Promise<{ thread: Thread; prepared: Prepared }> {
  // Taken first, so that what is written during the reading makes it differ.
  const stamp = stampOf(conversation.transcript ?? "");
  const thread = await syncThread(home, conversation, options);
  const { fold: own, ...rest } = thread;
  const { fold, lineage, folder } = carriedOn(home, thread);
  const { goal } = steeringOf(home, thread.conversation, { fold, lineage });
  const prepared: Prepared = {
    ...rest,
    folder,
    version: VERSION,
    budget,
    stamp,
    turns: turnCount(own),
    hasTurns: turnCount(fold) > 0,
    startedAt: fold.startedAt,
    lastAt: fold.lastAt,
    lineage,
    branch: fold.branch,
    editedFolders: editedFolders(fold),
    outline: outlineOf(fold, thread.worktree, budget, { goal }),
    withSummary: fold.summary && outlineOf(fold, thread.worktree, budget, { goal, withSummary: true }),
  };
  // Without turns of its own it would be a copy of another conversation's work, which may still change.
  const isLasting = options.readable !== false && !thread.partial && !own.subagent && prepared.turns > 0;
  if (isLasting && thread.transcript) await swallow(home, "thread", () => savePrepared(home, prepared));
  return { thread, prepared };
}

/** For another conversation than the caller's. Its card is brought up to date in place too. */
export async function catchUp(home: Home, card: Card, budget: number, readable = true): Promise<Prepared> {
  const { thread, prepared } = await prepare(home, card, budget, { limit: HOOK_LIMIT, readable });
  if (thread.fold.subagent || (thread.bytes === card.cursor && !thread.partial)) return prepared;
  Object.assign(card, cardOf(home, thread));
  // Another process may have saved the thread, which leaves nothing to fold, and not yet its card.
  await swallow(home, "thread", () => saveCard(home, card));
  return prepared;
}

/** As `prepare` would find them, but with nothing stored, so that parallel processes all see the same. */
export async function peekEditedFolders(home: Home, own: Conversation, root: string, links: Link[]): Promise<string[]> {
  return editedFolders(carriedOn(home, await peekThread(home, own, root, links)).fold);
}

// Where one task ends is a guess, so the one before counts too until it is committed.
function editedFolders(fold: Fold): string[] {
  const [last, before] = tasksOf(fold).filter((task) => editedFiles(task).length > 0).reverse();
  const turns = [...before && !isShipped(before) ? before.turns : [], ...last?.turns ?? []];
  return [...new Set(turns.flatMap(({ files }) => files).reverse().map(({ path }) => dirname(path)))];
}
