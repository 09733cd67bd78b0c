// Copies of what has been superseded: a few per worktree, under state/archive/.
import { listFolder } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import { loadFolder } from "./folder.ts";
import type { Home } from "./home.ts";
import { type Place, sharesWork } from "./project.ts";
import { withFolder } from "./records.ts";
import { discard, save } from "./store.ts";

type ArchiveName = "handoffs" | "current-state";

interface Archived extends Place {
  at: number;
  /** Already redacted. */
  text: string;
  conversation?: string;
}

const KEPT = 20;

function archiveFolder(home: Home, name: ArchiveName, worktree: string): string {
  return join(home.state, "archive", name, fingerprint(worktree));
}

export function archive(home: Home, name: ArchiveName, item: Archived): void {
  const folder = archiveFolder(home, name, item.worktree);
  const added = `${String(Math.floor(item.at)).padStart(15, "0")}-${fingerprint(item.text)}.json`;
  save(join(folder, added), item);
  const others = listFolder(folder).filter((file) => file.endsWith(".json") && file !== added);
  for (const file of others.slice(0, 1 - KEPT)) discard(join(folder, file));
}

/** Oldest first. */
export function listArchived<T extends Archived>(home: Home, name: ArchiveName, place: Place): T[] {
  return loadFolder<T>(archiveFolder(home, name, place.worktree))
    .filter((item) => sharesWork(place.folder ? withFolder(home, item) : item, place))
    .sort((a, b) => a.at - b.at);
}
