// Loads the config for a command, and finds the project that it is run in.
import { recogniseRepository } from "../history/recognise.ts";
import { withTeamProjects } from "../hosts/team.ts";
import { WORKING_DIRECTORY } from "../platform/system.ts";
import { type Config, loadConfig } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import { findProject, type Project } from "../state/project.ts";
import { UsageError } from "../platform/errors.ts";
import { warn } from "./output.ts";

/** Throws when the config cannot be used, and warns of mistakes in single settings. */
export async function requireConfig(home: Home): Promise<Config> {
  const { config, unreadable, problems } = await loadConfig(home);
  if (unreadable) throw new Error(`${unreadable}. Repair that file, then try again.`);
  for (const problem of problems) warn(`rouse: ${problem}`);
  return withTeamProjects(config, home, WORKING_DIRECTORY);
}

/** Call it before confinement, in a command that reads or stores the project's work. */
export async function openProject(home: Home, config: Config): Promise<Project> {
  const project = requireProject(config);
  // In an agent's sandbox nothing can be written, and the conversation's start has done this already.
  const notice = await recogniseRepository(home, project).catch(() => undefined);
  if (notice) warn(notice);
  return project;
}

export function requireProject(config: Config, folder: string = WORKING_DIRECTORY): Project {
  const project = findProject(config, folder);
  if (!project) throw new UsageError(`${folder} is not in a registered project. Run rouse install there first.`);
  return project;
}
