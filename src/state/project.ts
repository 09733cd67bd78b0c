// The one resolver from a folder to its project, shared by saving and loading.
import { realPath } from "../platform/files.ts";
import { type Checkout, findCheckout, isOfBareRepository } from "../platform/git.ts";
import { basename, isWithin, join } from "../platform/path.ts";
import { expandHome, userHome } from "../platform/system.ts";
import type { Config, ProjectEntry } from "./config.ts";

export interface Project {
  name: string;
  entry: ProjectEntry;
  /** The registered folder, as a real path. */
  root: string;
  /** The folder that owns threads and a rules file: the root, a linked worktree, or a repository below the root. */
  worktree: string;
  /** The same for all worktrees of one repository. */
  repository: string;
  checkout?: Checkout;
  /** Without git: the folder in the project that was asked about. See `sharesWork`. */
  folder?: string;
}

/** Where something stored belongs. */
export type Place = Pick<Project, "worktree" | "repository" | "folder">;

export function placeOf({ worktree, repository, folder }: Place): Place {
  return { worktree, repository, ...(folder && { folder }) };
}

/** What the user calls it: below a registered parent folder, that is the repository's own name. */
export function projectTitle({ name, root, worktree, repository }: Project): string {
  return root !== repository && root !== worktree && isWithin(root, repository)
    ? basename(repository.replace(/[\\/]\.bare$|\.git$/, ""))
    : name;
}

/**
 * Git says what belongs together. Without it a registered folder may hold unrelated work side by side, such as one
 * folder per client, so a folder shares only with those above and below it.
 */
export function sharesWork(a: Omit<Place, "worktree">, b: Omit<Place, "worktree">): boolean {
  if (a.repository !== b.repository) return false;
  return !a.folder || !b.folder || isWithin(a.folder, b.folder) || isWithin(b.folder, a.folder);
}

/** Undefined outside every registered project. The longest root wins, and a dead one is passed over. */
export function findProject(config: Config, folder: string): Project | undefined {
  const here = realPath(folder);
  const registered = Object.entries(config.projects);
  if (here === undefined || registered.length === 0) return undefined;
  const checkout = findCheckout(here);
  const inMainWorktree = checkout && below(checkout.repository, here.slice(checkout.root.length));
  let best: Project | undefined;
  for (const [name, entry] of registered) {
    const root = entry.root && realPath(expandHome(entry.root));
    if (!root || (best && best.root.length >= root.length)) continue;
    const counterpart = checkout && isOfBareRepository(checkout) ? inBareRepository(root, checkout) : root;
    if (!isWithin(root, here) && !(inMainWorktree && isWithin(counterpart, inMainWorktree))) continue;
    best = { name, entry, root, ...ownersOf(counterpart, checkout), checkout };
  }
  // A dotfiles repository around the whole home folder says nothing about what belongs together.
  const isPlain = !checkout || (checkout.root === userHome() && checkout.root !== best?.root);
  return best && isPlain ? { ...best, folder: here } : best;
}

// With no main worktree to register, any of the worktrees stands for all.
function inBareRepository(root: string, { commonDir }: Checkout): string {
  const own = findCheckout(root);
  const isWorktree = own?.commonDir === commonDir && isOfBareRepository(own);
  return isWorktree ? below(commonDir, root.slice(own.root.length)) : root;
}

function ownersOf(root: string, checkout: Checkout | undefined): Place {
  if (!checkout) return { worktree: root, repository: root };
  const { repository } = checkout;
  if (isWithin(root, checkout.root) && root !== checkout.root) return { worktree: checkout.root, repository };
  // The root may be one package of a larger repository: then it is that package in each worktree.
  const top = [checkout.root, repository].find((candidate) => isWithin(candidate, root));
  const rest = top ? root.slice(top.length) : "";
  return { worktree: below(checkout.root, rest), repository: below(repository, rest) };
}

function below(folder: string, rest: string): string {
  return rest ? join(folder, rest) : folder;
}

/** The config with `folder` registered too, as `--project` does for one call. */
export function withProject(config: Config, folder: string): Config {
  const real = realPath(folder);
  const known = Object.values(config.projects).some(({ root }) => root && realPath(expandHome(root)) === real);
  if (real === undefined || known) return config;
  const name = Object.hasOwn(config.projects, basename(real)) ? real : basename(real);
  return { ...config, projects: { ...config.projects, [name]: { root: real } } };
}

/** What must stay readable to work in this project, its git files included. */
export function projectPaths({ worktree, checkout }: Project): string[] {
  return checkout && !isWithin(worktree, checkout.commonDir) ? [worktree, checkout.commonDir] : [worktree];
}

/** The registered projects whose folder is still there. */
export function livingProjects(config: Config): Project[] {
  return Object.entries(config.projects).flatMap(([name, entry]) =>
    (entry.root && findProject({ ...config, projects: { [name]: entry } }, expandHome(entry.root))) || []
  );
}
