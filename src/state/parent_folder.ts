import { exists } from "../platform/files.ts";
import { basename, join } from "../platform/path.ts";
import { walk } from "../platform/walk.ts";
import type { Config } from "./config.ts";
import { livingProjects } from "./project.ts";

/** As in ~/code/github.com/owner/name. */
const DEPTH = 3;

/** The folder itself if it is a repository, else those below it. */
export function repositoriesIn(root: string): string[] {
  const isRepository = (folder: string) => exists(join(folder, ".git"));
  if (isRepository(root)) return [root];
  const enters = (folder: string) => !isRepository(folder) && !/^(?:\.|node_modules$)/.test(basename(folder));
  return [...walk(root, { depth: DEPTH, enters })].map(({ path }) => path).filter(isRepository);
}

/** The repositories of this name in the registered folders. */
export function repositoriesNamed(config: Config, name: string): string[] {
  const all = livingProjects(config).flatMap(({ root }) => repositoriesIn(root));
  return [...new Set(all)].filter((folder) => basename(folder) === name);
}
