// Copies of what has been superseded: a few per worktree, under state/archive/.
import { listFolder } from "../../platform/files.ts";
import { fingerprint } from "../../platform/hash.ts";
import { join } from "../../platform/path.ts";
import type { Home } from "../../state/home.ts";
import { discard, load, save } from "../../state/store.ts";

export type Shelf = "handoffs" | "current-state";

export interface Archived {
  at: number;
  /** Already redacted. */
  text: string;
  worktree: string;
  repository: string;
  conversation?: string;
}

const KEPT = 20;

function shelfFolder(home: Home, shelf: Shelf, worktree: string): string {
  return join(home.state, "archive", shelf, fingerprint(worktree));
}

export function archive(home: Home, shelf: Shelf, item: Archived): void {
  const folder = shelfFolder(home, shelf, item.worktree);
  save(join(folder, `${String(Math.floor(item.at)).padStart(15, "0")}-${fingerprint(item.text)}.json`), item);
  for (const name of namesOn(folder).slice(0, -KEPT)) discard(join(folder, name));
}

export function lastArchived(home: Home, shelf: Shelf, worktree: string): Archived | undefined {
  const folder = shelfFolder(home, shelf, worktree);
  const name = namesOn(folder).at(-1);
  return name ? load<Archived>(join(folder, name)) : undefined;
}

function namesOn(folder: string): string[] {
  return listFolder(folder).filter((name) => name.endsWith(".json"));
}
