// `rouse forget`. The tombstone comes first, so that a hook running meanwhile brings nothing back.
import { exists, listFolder, remove } from "../platform/files.ts";
import { asList, asObject, asText, type JsonObject } from "../platform/json.ts";
import { basename, isWithin, join } from "../platform/path.ts";
import { type Home, scratchFolder } from "../state/home.ts";
import { marksFolder } from "../state/marks.ts";
import { isDraft, type Stored, sweep } from "../state/sweep.ts";
import { REPOSITORIES } from "./repositories.ts";
import { forgottenAt, type Owner, tombstonesFolder, writeTombstone } from "./tombstones.ts";

/** What the user wrote, and what holds no conversation's words. */
const NO_SUMMARIES = ["records", "logs", "archive", REPOSITORIES];
const CONVERSATION_FILES = ["threads", "recent", "inherited", "prepared"];
/** A step's start is taken a moment after a `forget` may have read the clock. */
const CLOCK_SLACK_MS = 1_000;

/**
 * Of the `forks` only the threads go, to be read again. Returns the conversations that had inherited from any of these,
 * whose cards need renewing.
 */
export function eraseConversations(home: Home, conversations: string[], repository: string, forks: string[]): string[] {
  for (const conversation of conversations) writeTombstone(home, { conversation });
  const isErased = (conversation: unknown) => conversations.includes(conversation as string);
  const holdsTheirWords = (conversation: unknown) => isErased(conversation) || forks.includes(conversation as string);
  const heirs: string[] = [];
  erase(home, ({ area, path, content }) => {
    if (asList(content.lineage).some(holdsTheirWords)) {
      if (area === "inherited") heirs.push(String(content.conversation));
      return true;
    }
    if (isErased(content.conversation)) return true;
    // By name, for a file that is damaged.
    if (CONVERSATION_FILES.includes(area)) return holdsTheirWords(basename(path).split(".")[0]);
    if (content.repository !== repository) return false;
    // Text that is kept for another conversation's host may quote them too, and so may a summary such as the heartbeat.
    if (area === "marks") return "context" in content || "sections" in content;
    return content.conversation === undefined && !NO_SUMMARIES.includes(area);
  });
  removeMarks(home, conversations);
  return heirs;
}

/** All work at or below `root`, but for that in the folders `except`. `worktrees` are those that git knows of. */
export function eraseFolder(home: Home, root: string, except: string[] = [], worktrees: string[] = []): void {
  const conversations = new Set<string>();
  const places = new Set(worktrees);
  writeTombstone(home, { folder: root, except });
  erase(home, ({ content }) => {
    const { conversation, repository, folder: stated } = ownerOf(content);
    // Without git, format 1 has the folder only in the fold.
    const began = repository && repository !== root && isWithin(repository, root) && asText(asObject(content.fold).cwd);
    const folder = stated ?? (began || repository);
    if (!folder || !isWithin(root, folder) || except.some((other) => isWithin(other, folder))) return false;
    if (conversation) conversations.add(conversation);
    if (typeof content.worktree === "string") places.add(content.worktree);
    return true;
  });
  // A journal or a log still names the path that a repository had before it moved.
  sweep(home, ({ content }) => conversations.has(content.conversation as string));
  // With the stored thread gone, nothing would tell whose a transcript from a removed worktree is.
  for (const folder of places) {
    if (!isWithin(root, folder) && !isWithin(folder, root) && (worktrees.includes(folder) || !exists(folder))) {
      writeTombstone(home, { folder });
    }
  }
  removeMarks(home, [...conversations]);
}

/** All but the tombstones and the files in `kept`. */
export function eraseEverything(home: Home, ...kept: string[]): void {
  writeTombstone(home, "everything");
  for (const path of listFolder(home.state).map((name) => join(home.state, name))) {
    if (path !== tombstonesFolder(home) && !kept.includes(path)) remove(path);
  }
}

/** Erases what a process that began at `startedAt` may have stored from before a tombstone that came since. */
export function eraseWrittenBack(home: Home, startedAt: number): void {
  const since = startedAt - CLOCK_SLACK_MS;
  const erasedAt = (owner: Owner) => forgottenAt(home, owner) ?? 0;
  sweep(home, ({ area, at, content }) => {
    const owner = ownerOf(content);
    if (!owner.repository || area === REPOSITORIES) return false;
    if (area === "records") return Number(content.at) <= erasedAt(owner) && at >= since;
    const owners = [owner, ...asList(content.lineage).map((each) => ({ ...owner, conversation: String(each) }))];
    return at >= since && owners.some((each) => erasedAt(each) >= since);
  }, { sparesLater: true });
  eraseIndex(home);
}

/** It is a cache across conversations, and rebuilds itself. */
export function eraseIndex(home: Home): void {
  remove(join(home.state, "index"));
}

// A killed writer's temporary file may end anywhere, so nothing tells whose words it holds. Nor of damaged passages.
function erase(home: Home, isDoomed: (stored: Stored) => boolean): void {
  remove(scratchFolder(home));
  const isNameless = ({ area, content }: Stored) => area === "passages" && !content.conversation;
  sweep(home, (stored) => isDraft(stored) || isNameless(stored) || isDoomed(stored));
  eraseIndex(home);
}

function ownerOf({ conversation, repository, folder }: JsonObject): Owner {
  return { conversation: asText(conversation), repository: asText(repository), folder: asText(folder) };
}

function removeMarks(home: Home, conversations: string[]): void {
  const isTheirs = (name: string) =>
    conversations.some((conversation) => name === conversation || name.startsWith(`${conversation}_`));
  for (const name of listFolder(marksFolder(home)).filter(isTheirs)) remove(join(marksFolder(home), name));
}
