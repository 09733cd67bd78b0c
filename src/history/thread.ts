// A conversation's fold with its bookmark. While the transcript exists the file is only a cache, which any process may
// rebuild or overwrite.
import { listFolder } from "../platform/files.ts";
import { asObject } from "../platform/json.ts";
import { join, shortenWithin } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import { load, save } from "../state/store.ts";
import type { LeftOff } from "./changes.ts";
import { type Conversation, conversationOf } from "./conversation.ts";
import { emptyFold, type Fold } from "./fold/types.ts";
import { editedFiles } from "./fold/views.ts";
import { fromFormat1 } from "./format_1.ts";
import type { Bookmark } from "./read.ts";

export interface Thread extends Conversation, Bookmark {
  /** The repository as the conversation last saw it. */
  seen?: LeftOff["seen"];
  /** A reply that the host announced and has not yet written to the transcript. */
  pendingReply?: string;
  /** The work that it was shown at its start, until that is copied to its inheritance. `turns` is how far that had got. */
  shown?: { conversation: string; turns: number };
  fold: Fold;
}

export function newThread(conversation: Conversation): Thread {
  return { ...conversationOf(conversation), bytes: 0, fold: emptyFold() };
}

function threadsFolder(home: Home): string {
  return join(home.state, "threads");
}

export function threadFile(home: Home, conversation: string): string {
  return join(threadsFolder(home), `${conversation}.json`);
}

export function loadThread(home: Home, conversation: string): Thread | undefined {
  const thread = loadWithFold<Thread>(threadFile(home, conversation));
  return typeof thread?.worktree === "string" ? { ...thread, bytes: thread.bytes ?? 0 } : undefined;
}

export function saveThread(home: Home, thread: Thread): void {
  if (!thread.partial) save(threadFile(home, thread.conversation), thread);
}

export function storedConversations(home: Home): string[] {
  return listFolder(threadsFolder(home)).filter((name) => name.endsWith(".json")).map((name) => name.slice(0, -5));
}

export function branchOf(thread: Thread): string | undefined {
  return thread.seen?.branch ?? thread.fold.branch;
}

export function leftOff({ worktree, seen }: Thread, fold: Fold): LeftOff {
  return {
    worktree,
    seen,
    lastAt: fold.lastAt,
    branch: fold.branch,
    files: editedFiles(fold).map(({ path }) => shortenWithin(worktree, path)),
  };
}

/** Undefined when the file is missing or damaged. */
export function loadWithFold<T extends { fold: Fold }>(path: string): T | undefined {
  const value = load<{ fold?: unknown }>(path, fromFormat1);
  const { turns } = asObject(value?.fold);
  const isTurn = (turn: unknown) => {
    const { prompt, replies, files, checks } = asObject(turn);
    return typeof prompt === "string" && [replies, files, checks].every(Array.isArray);
  };
  return Array.isArray(turns) && turns.every(isTurn) ? value as T : undefined;
}
