// Where a re-entry is asked for, and what it may read. It is worked out before confinement and fits any thread.
import type { Access } from "../../platform/confine.ts";
import { exists, factsOf, listFolder, readText, realPath } from "../../platform/files.ts";
import { type Checkout, findCheckout } from "../../platform/git.ts";
import { dirname, isAbsolute, join, resolve } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import type { Config } from "../../state/config.ts";
import type { Home } from "../../state/home.ts";
import { findProject, type Project, projectPaths, withProject } from "../../state/project.ts";
import { transcriptFolders } from "../discover.ts";

export interface Setting {
  home: Home;
  /** Relative paths start here. */
  folder: string;
  /** The project around `folder`. An unregistered repository or folder counts as one for this call. */
  here: Project;
  /** Enough to list and to re-enter. Add a transcript from elsewhere, and `run` for the commits made since. */
  access: Access;
  /** The project that holds a folder, or held it before it was deleted. */
  projectOf(folder: string | undefined): Project | undefined;
}

const PATH_LIMIT = 4096;

export async function settingOf(home: Home, registered: Config, folder: string): Promise<Setting> {
  const config = findProject(registered, folder)
    ? registered
    : withProject(registered, findCheckout(realPath(folder) ?? folder)?.repository ?? folder);
  const here = findProject(config, folder);
  if (!here) throw new Error(`${folder} cannot be read. Change to another folder, then try again.`);

  const roots = Object.values(config.projects).flatMap(({ root }) => root ? [expandHome(root)] : []);
  const projects = [here, ...roots.flatMap(withRepositoriesBelow).flatMap((top) => findProject(config, top) ?? [])];
  const read = projects.flatMap((project) => [...projectPaths(project), ...linkedWorktrees(project.checkout)]);
  const known = new Map<string, Project | undefined>();
  return {
    home,
    folder,
    here,
    access: { read: [...new Set([...await transcriptFolders(), ...roots, ...read])] },
    projectOf(path) {
      if (path === undefined || !isAbsolute(path)) return undefined;
      if (!known.has(path)) known.set(path, findProject(config, ancestorsOf(path).find(exists) ?? path));
      return known.get(path);
    },
  };
}

/** The path itself, then each folder above it. None for a path too long to exist. */
export function ancestorsOf(path: string): string[] {
  if (path.length > PATH_LIMIT) return [];
  const found = [path];
  while (dirname(path) !== path) found.push(path = dirname(path));
  return found;
}

/** The top folders of a repository's linked worktrees, as git recorded them. */
export function linkedWorktrees(checkout: Checkout | undefined): string[] {
  if (!checkout) return [];
  const folder = join(checkout.commonDir, "worktrees");
  return namesIn(folder).flatMap((name) => {
    const pointer = join(folder, name, "gitdir");
    const facts = factsOf(pointer);
    const target = facts?.kind === "file" && facts.size <= PATH_LIMIT && readText(pointer)?.trim();
    return target ? [dirname(resolve(folder, name, target))] : [];
  });
}

// A registered folder such as ~/code holds repositories, whose linked worktrees may be anywhere.
function withRepositoriesBelow(root: string): string[] {
  if (exists(join(root, ".git"))) return [root];
  return [root, ...namesIn(root).map((name) => join(root, name)).filter((top) => exists(join(top, ".git/worktrees")))];
}

function namesIn(folder: string): string[] {
  try {
    return listFolder(folder);
  } catch {
    return []; // One unreadable project must not hide the threads of the others.
  }
}
