// What most commands begin with: the config, the project they are run in, and confinement.
import { type Access, confine } from "../platform/confine.ts";
import { WORKING_DIRECTORY } from "../platform/system.ts";
import { type Config, loadConfig } from "../state/config.ts";
import { type Home, ownAccess } from "../state/home.ts";
import { findProject, type Project } from "../state/project.ts";
import { UsageError } from "./command.ts";
import { warn } from "./output.ts";

/** Throws when the config cannot be used, and warns of single settings that are ignored. */
export async function requireConfig(home: Home): Promise<Config> {
  const { config, unreadable, problems } = await loadConfig(home);
  if (unreadable) throw new Error(`${unreadable}. Repair that file, then try again.`);
  for (const problem of problems) warn(`rouse: ignored: ${problem}`);
  return config;
}

export function requireProject(config: Config, folder: string = WORKING_DIRECTORY): Project {
  const project = findProject(config, folder);
  if (!project) throw new UsageError(`${folder} is not in a registered project. Run rouse install there first.`);
  return project;
}

/** Keeps Rouse's own files and these needs, and gives up all else. */
export function confineCommand(home: Home, ...needs: Access[]): void {
  confine(ownAccess(home), ...needs);
}
