// Paths as a user types them, and the repository that a command is run in.
import { exists, linkTarget, realPath } from "../platform/files.ts";
import { type Checkout, findCheckout } from "../platform/git.ts";
import { foldersUpFrom, resolve } from "../platform/path.ts";
import { expandHome, userHome, WORKING_DIRECTORY } from "../platform/system.ts";

export function absolutePath(typed: string): string {
  return resolve(WORKING_DIRECTORY, expandHome(typed));
}

export function checkoutAround(folder: string): Checkout | undefined {
  return findCheckout(realPath(folder) ?? folder);
}

/** The top of that checkout, unless it is the home folder: dotfiles there make no project. */
export function repositoryAround(folder: string): string | undefined {
  const root = checkoutAround(folder)?.root;
  return root === realPath(userHome() ?? "") ? undefined : root;
}

/** A link that leads nowhere counts: it is the user's, and writing through it would create its target. */
export function isTaken(path: string): boolean {
  return exists(path) || linkTarget(path) !== undefined;
}

/** The path itself if it is taken, else the nearest above it that is. */
export function nearestExisting(path: string): string {
  return foldersUpFrom(path).find(isTaken) ?? path;
}
