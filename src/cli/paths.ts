// Paths as a user types them, and the repository that a command is run in.
import { isThere, realPath } from "../platform/files.ts";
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

/** The path itself, or else the nearest above it. A link that leads nowhere counts: writing through it would create its target. */
export function nearestExisting(path: string): string {
  return foldersUpFrom(path).find(isThere) ?? path;
}
