// `rouse forget` and retention. The tombstone comes first, so that a hook running meanwhile brings nothing back.
import { factsOf, listFolder, remove } from "../platform/files.ts";
import { asList, asText } from "../platform/json.ts";
import { basename, isWithin, join } from "../platform/path.ts";
import { HOUR, now } from "../platform/system.ts";
import { journalFile } from "./journal.ts";
import { tombstonesFolder, writeTombstone } from "./tombstones.ts";
import { type Home, scratchFolder } from "../state/home.ts";
import { marksFolder } from "../state/marks.ts";
import { type Stored, sweep } from "../state/sweep.ts";

/** Caches across conversations, which rebuild themselves. */
const INDEX = "index";

export function eraseConversations(home: Home, conversations: string[], repository: string): void {
  for (const conversation of conversations) writeTombstone(home, { conversation }, now());
  const isErased = (conversation: unknown) => conversations.includes(conversation as string);
  sweep(home, ({ area, path, content }) => {
    if (isErased(content.conversation) || asList(content.lineage).some(isErased)) return true;
    if (area === "threads" || area === "recent") return isErased(basename(path).split(".")[0]);
    // A summary of the whole repository, as the heartbeat is, may quote them too.
    return content.repository === repository && content.conversation === undefined && area !== "records" &&
      area !== "logs";
  });
  removeTraces(home, conversations);
}

/** Every repository at or below `root`. */
export function eraseFolder(home: Home, root: string): void {
  const repositories = new Set([root]);
  const conversations = new Set<string>();
  writeTombstone(home, { repository: root }, now());
  sweep(home, ({ content }) => {
    const repository = asText(content.repository);
    if (!repository || !isWithin(root, repository)) return false;
    if (!repositories.has(repository)) writeTombstone(home, { repository }, now());
    repositories.add(repository);
    if (asText(content.conversation)) conversations.add(content.conversation as string);
    return true;
  });
  removeTraces(home, [...conversations]);
}

export function eraseEverything(home: Home): void {
  writeTombstone(home, "everything", now());
  for (const path of listFolder(home.state).map((name) => join(home.state, name))) {
    if (path !== tombstonesFolder(home)) remove(path);
  }
}

/** Tombstones stay for good, and notes and handoffs as long as their repository has a thread. */
export function eraseOlderThan(home: Home, time: number): void {
  const inUse = new Set<unknown>();
  sweep(home, ({ at, content }) => {
    if (at >= time) inUse.add(content.repository).add(content.conversation);
    return false;
  }, { areas: ["threads"] });
  const isKept = ({ area, path, content }: Stored) =>
    isWithin(tombstonesFolder(home), path) || area === "pruned.json" || path.endsWith(".retired") ||
    (area === "records" && inUse.has(content.repository)) || (area === "inherited" && inUse.has(content.conversation));
  const isAbandonedDraft = ({ path, at }: Stored) => path.endsWith(".tmp") && at < now() - HOUR;
  sweep(home, (stored) => isAbandonedDraft(stored) || (stored.at < time && !isKept(stored)), { sparesLater: true });
}

export function removeAbandonedScratch(home: Home): void {
  for (const folder of listFolder(scratchFolder(home)).map((name) => join(scratchFolder(home), name))) {
    if ((factsOf(folder)?.modified ?? 0) < now() - HOUR) remove(folder);
  }
}

function removeTraces(home: Home, conversations: string[]): void {
  const isTheirs = (name: string) =>
    conversations.some((conversation) => name === conversation || name.startsWith(`${conversation}_`));
  for (const name of listFolder(marksFolder(home)).filter(isTheirs)) remove(join(marksFolder(home), name));
  for (const conversation of conversations) remove(journalFile(home, conversation));
  remove(join(home.state, INDEX));
  remove(scratchFolder(home));
}
