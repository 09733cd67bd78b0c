// Where a command that reads history runs, and what it may read. It is worked out before confinement.
import type { Access } from "../../platform/confine.ts";
import { exists, factsOf, realPath } from "../../platform/files.ts";
import { findCheckout } from "../../platform/git.ts";
import { linkedWorktrees } from "../../platform/git_worktrees.ts";
import { foldersUpFrom, isAbsolute, join } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import { childrenOf } from "../../platform/walk.ts";
import type { Config } from "../../state/config.ts";
import type { Home } from "../../state/home.ts";
import { findProject, type Project, projectPaths, withProject } from "../../state/project.ts";
import { projectFinder } from "../../state/project_finder.ts";
import { transcriptFolders } from "../discover.ts";
import { recogniseRepository } from "../recognise.ts";
import { loadPathHistory, type PathHistory, repositoryAt } from "../repositories.ts";

export interface Workspace {
  home: Home;
  /** Relative paths start here. */
  folder: string;
  /** The project around `folder`. An unregistered repository or folder counts as one for this call. */
  here: Project;
  /** What a listing or a re-entry must read. Add a transcript from elsewhere, and `run` for the commits made since. */
  access: Access;
  /** The project that holds a folder, or held it before it was deleted. */
  projectOf(folder: string | undefined): Project | undefined;
  /** The name of the repository that was at this path when that file was last written. */
  repositoryOf(path: string, file: string | undefined): string;
}

const PATH_LIMIT = 4096;

export async function workspaceOf(home: Home, registered: Config, folder: string): Promise<Workspace> {
  const config = findProject(registered, folder)
    ? registered
    : withProject(registered, findCheckout(realPath(folder) ?? folder)?.repository ?? folder);
  const here = findProject(config, folder);
  if (!here) throw new Error(`${folder} cannot be read. Change to another folder, then try again.`);

  // Nothing is stored about a folder that is not registered, and in a sandbox nothing can be.
  if (config === registered) await recogniseRepository(home, here).catch(() => {});

  const roots = Object.values(config.projects).flatMap(({ root }) => root ? [expandHome(root)] : []);
  const find = projectFinder(config);
  const projects = [here, ...roots.flatMap(withRepositoriesBelow).flatMap((top) => find(top) ?? [])];
  const read = projects.flatMap((project) => [...projectPaths(project), ...linkedWorktrees(project.checkout)]);
  const known = new Map<string, Project | undefined>();
  const histories = new Map<string, PathHistory | undefined>();
  return {
    home,
    folder,
    here,
    access: { read: [...new Set([...await transcriptFolders(), ...roots, ...read])] },
    projectOf(path) {
      if (path === undefined || !isAbsolute(path) || path.length > PATH_LIMIT) return undefined;
      if (!known.has(path)) known.set(path, find(foldersUpFrom(path).find(exists) ?? path));
      return known.get(path);
    },
    repositoryOf(path, file = "") {
      if (!histories.has(path)) histories.set(path, loadPathHistory(home, path));
      const history = histories.get(path);
      return history?.earlier.length ? repositoryAt(history, path, factsOf(file)?.modified ?? Infinity) : path;
    },
  };
}

// A registered folder such as ~/code holds repositories, whose linked worktrees may be anywhere.
function withRepositoriesBelow(root: string): string[] {
  if (exists(join(root, ".git"))) return [root];
  return [root, ...childrenOf(root).filter((top) => exists(join(top, ".git/worktrees")))];
}
