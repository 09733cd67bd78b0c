// A registered repository that has moved keeps its entry, with its name and settings.
import { findMove } from "../../history/moved_repository.ts";
import { exists, realPath } from "../../platform/files.ts";
import { basename, dirname, join } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import { loadConfig } from "../../state/config.ts";
import type { Home } from "../../state/home.ts";
import { findProject, withProject } from "../../state/project.ts";
import { defaultRegistration, type Registration } from "./register.ts";

/** Gives each moved repository the name of its old entry. With no registrations, it checks the current repository. */
export async function withMovedNames(home: Home, registrations: Registration[]): Promise<Registration[]> {
  const { config } = await loadConfig(home);
  const dead = Object.entries(config.projects).flatMap(([name, { root }]) => {
    const path = root && expandHome(root);
    return path && !exists(path) ? { name, paths: [path, join(realPath(dirname(path)) ?? path, basename(path))] } : [];
  });
  if (dead.length === 0) return registrations;
  const named = await Promise.all(
    (registrations.length > 0 ? registrations : defaultRegistration(config)).map(async ({ root, name }) => {
      const project = name ? undefined : findProject(withProject(config, root), root);
      const move = project && await findMove(home, project);
      return { root, name: move && !move.rival ? dead.find(({ paths }) => paths.includes(move.from))?.name : name };
    }),
  );
  return registrations.length > 0 || named[0]?.name ? named : [];
}
