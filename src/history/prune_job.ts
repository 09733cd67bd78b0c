// Erases what is older than `thread.retentionDays`. Notes and pending handoffs never expire.
import { factsOf, listFolder, remove } from "../platform/files.ts";
import { isWithin, join } from "../platform/path.ts";
import { DAY, HOUR, now } from "../platform/system.ts";
import { type Config, isSearchOn } from "../state/config.ts";
import { confineCommand, type Home, scratchFolder } from "../state/home.ts";
import type { Job } from "../state/jobs.ts";
import { findProject } from "../state/project.ts";
import { keepRecord, type StoredRecord, withFolder } from "../state/records.ts";
import { save } from "../state/store.ts";
import { isDraft, type Stored, sweep } from "../state/sweep.ts";
import { eraseIndex } from "./erase.ts";
import type { Note } from "./notes.ts";
import { REPOSITORIES } from "./repositories.ts";
import { prunedFile } from "./retention.ts";
import { tombstonesFolder } from "./tombstones.ts";

const LASTING = ["records", REPOSITORIES, "team", "pruned.json", "last-good-config.json"];

export const job: Job = (_, home, config) => {
  if (config.thread.retentionDays === Infinity) return; // The setting is unreadable.
  keepFolders(home, config);
  confineCommand(home);
  const oldest = now() - config.thread.retentionDays * DAY;
  const inUse = new Set<unknown>();
  const pruned = new Set<string>();
  const worktreesWithWork = new Set<unknown>();
  sweep(home, ({ at, content }) => {
    if (at >= oldest) inUse.add(content.conversation);
    else if (typeof content.repository === "string") pruned.add(content.repository);
    if (at >= oldest && content.work) worktreesWithWork.add(content.worktree);
    return false;
  }, { areas: ["threads", "recent"], sparesLater: true });
  releaseNotes(home, worktreesWithWork);

  const isKept = ({ area, path, content }: Stored) =>
    LASTING.includes(area) || isWithin(tombstonesFolder(home), path) ||
    (area === "inherited" && inUse.has(content.conversation)) ||
    // Passages begin to age when the transcript has gone, which the index's worker marks.
    (area === "passages" && isSearchOn(config) && "conversation" in content && !content.isOrphan);
  removeAbandonedScratch(home);
  let losesPassages = false;
  sweep(home, (stored) => {
    const isOld = isDraft(stored) ? stored.at < now() - HOUR : stored.at < oldest && !isKept(stored);
    losesPassages ||= isOld && stored.area === "passages";
    return isOld;
  }, { sparesLater: true });
  if (losesPassages) eraseIndex(home);
  for (const repository of pruned) save(prunedFile(home, repository), { at: now() });
};

export function removeAbandonedScratch(home: Home): void {
  for (const folder of listFolder(scratchFolder(home)).map((name) => join(scratchFolder(home), name))) {
    if ((factsOf(folder)?.modified ?? 0) < now() - HOUR) remove(folder);
  }
}

// A record of format 1 outlasts the thread that tells its folder. It looks for git, so call it before confinement.
function keepFolders(home: Home, config: Config): void {
  sweep(home, ({ content }) => {
    const record = content as unknown as StoredRecord;
    if (record.folder || !record.conversation || !findProject(config, record.worktree)?.folder) return false;
    const placed = withFolder(home, record);
    if (placed.folder) keepRecord(home, placed);
    return false;
  }, { areas: ["records"], sparesLater: true });
}

// No conversation can carry on work that has expired, so its notes go to whatever work comes next.
function releaseNotes(home: Home, worktreesWithWork: Set<unknown>): void {
  sweep(home, ({ content }) => {
    if (content.kind === "note" && !content.standing && !worktreesWithWork.has(content.worktree)) {
      const note: Note = { ...content as unknown as Note, standing: true };
      keepRecord(home, note);
    }
    return false;
  }, { areas: ["records"], sparesLater: true });
}
