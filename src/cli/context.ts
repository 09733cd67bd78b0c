// What most commands begin with: the config, and the project that they are run in.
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
  return config;
}

export function requireProject(config: Config, folder: string = WORKING_DIRECTORY): Project {
  const project = findProject(config, folder);
  if (!project) throw new UsageError(`${folder} is not in a registered project. Run rouse install there first.`);
  return project;
}
