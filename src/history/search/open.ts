// Folds a conversation in memory. Listing and re-entry only read: they store no thread, whoever's the transcript is.
import { factsOf } from "../../platform/files.ts";
import { isWithin } from "../../platform/path.ts";
import type { Conversation } from "../conversation.ts";
import { linksIn } from "../links.ts";
import { advance, threadFrom } from "../sync.ts";
import { loadThread, type Thread } from "../thread.ts";
import { forgottenAt } from "../tombstones.ts";
import type { Workspace } from "./workspace.ts";

/** Assigns a conversation without a stored thread to the project in which it began, if there is one. */
export function placed<T extends Conversation>({ projectOf, repositoryOf }: Workspace, conversation: T): T {
  const project = conversation.unstored ? projectOf(conversation.worktree) : undefined;
  if (!project) return conversation;
  const repository = repositoryOf(project.repository, conversation.transcript);
  // A folder that has been deleted must not count as the one above it, which shares with all of its children.
  const began = conversation.worktree;
  const folder = project.folder && isWithin(project.folder, began) ? began : project.folder;
  return { ...conversation, worktree: project.worktree, repository, folder };
}

/** With more than `limit` bytes still to fold, the middle is skipped and the thread is marked `partial`. */
export async function openThread(workspace: Workspace, found: Conversation, limit: number): Promise<Thread> {
  const { home, projectOf } = workspace;
  const conversation = placed(workspace, found);
  // Someone else's file was never Rouse's to forget.
  const isForeign = found.unstored === "named" && !projectOf(found.worktree);
  const stored = found.unstored ? undefined : loadThread(home, found.conversation);
  const thread = threadFrom(stored, conversation, isForeign ? undefined : forgottenAt(home, stored ?? conversation));
  // A stored thread outlives its transcript, which hosts delete after some weeks.
  thread.transcript = found.transcript && factsOf(found.transcript)?.kind === "file" ? found.transcript : undefined;
  thread.links ??= linksIn([found.worktree]);
  // A hook leaves a line without its newline for next time. For a copied file there is no next time.
  await advance(home, thread, { limit, toEnd: true });
  return thread;
}

/** Copying a transcript, or merely opening it in its host, renews the file's time but not its records'. */
export function lastActivityOf({ transcript, fold, seen }: Thread): number {
  const times = [fold.lastAt, transcript ? factsOf(transcript)?.modified : seen?.at].flatMap((time) => time || []);
  return times.length > 0 ? Math.min(...times) : 0;
}
