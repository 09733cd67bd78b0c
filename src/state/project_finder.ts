// For a command that asks about many folders.
import { realPath } from "../platform/files.ts";
import { findCheckout, isOfBareRepository } from "../platform/git.ts";
import { foldersUpFrom, join } from "../platform/path.ts";
import { expandHome } from "../platform/system.ts";
import type { Config } from "./config.ts";
import { findProject, type Project } from "./project.ts";

// `findProject` resolves every registered root at each call. Here that is done once, and it gets only those that can fit.
export function projectFinder(config: Config): (folder: string) => Project | undefined {
  const names = new Map<string, string>();
  for (const [name, { root }] of Object.entries(config.projects).reverse()) {
    const real = root && realPath(expandHome(root));
    if (real) names.set(real, name);
  }
  return (folder) => {
    const real = realPath(folder);
    if (real === undefined) return undefined;
    const checkout = findCheckout(real);
    if (checkout && isOfBareRepository(checkout)) return findProject(config, folder);
    const inMainWorktree = checkout ? join(checkout.repository, `.${real.slice(checkout.root.length)}`) : real;
    const fitting = [real, inMainWorktree].flatMap(foldersUpFrom).flatMap((above) => names.get(above) ?? []);
    const projects = Object.fromEntries(fitting.map((name) => [name, config.projects[name]!]));
    return findProject({ ...config, projects }, folder);
  };
}
