import { join } from "../platform/path.ts";
import type { Home } from "../state/home.ts";

/** One conversation of one host, and where its work belongs. */
export interface Conversation {
  /** From `conversationKey`. */
  conversation: string;
  host: string;
  session: string;
  /** The host's file, or Rouse's own journal for a host that keeps none. */
  transcript?: string;
  worktree: string;
  repository: string;
  /** Without git: the folder in which it began. See `sharesWork`. */
  folder?: string;
  /** Set when Rouse stores no thread of it: its transcript is in its host's folder, or was named by its path. */
  unstored?: "found" | "named";
}

/** Just who it is, of a thread or a card. */
export function conversationOf(from: Conversation): Conversation {
  const { conversation, host, session, transcript, worktree, repository, folder } = from;
  return { conversation, host, session, transcript, worktree, repository, folder };
}

export function journalFile(home: Home, conversation: string): string {
  return join(home.state, "journals", `${conversation}.journal`);
}

/** The end of the session id of a thread from `rouse import`. */
export const IMPORTED = "-imported";

export function isImported(conversation: string): boolean {
  return conversation.endsWith(IMPORTED);
}
