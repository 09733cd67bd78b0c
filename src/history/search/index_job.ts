import { exists } from "../../platform/files.ts";
import { type Config, isSearchOn } from "../../state/config.ts";
import { confineCommand, type Home } from "../../state/home.ts";
import type { Job } from "../../state/jobs.ts";
import { findProject, livingProjects } from "../../state/project.ts";
import { withArchive } from "./archive.ts";
import { updateFixes } from "./fixes_table.ts";
import { type Workspace, workspaceOf } from "./workspace.ts";

/** Keeps the passages, the index and the fixes of every registered project up to date. */
export const job: Job = async ([folder = "/"], home, config) => {
  const workspace = isSearchOn(config) && exists(home.state) && await registeredWorkspace(home, config, folder);
  if (!workspace || !exists(home.state)) return;
  confineCommand(home, workspace.access);
  await withArchive(workspace, config, { all: true, checks: "passages" }, (archive) => updateFixes(archive, config));
};

/** A workspace for the registered projects only, wherever `folder` is. Undefined when there are none. */
export function registeredWorkspace(home: Home, config: Config, folder: string): Promise<Workspace> | undefined {
  const inside = findProject(config, folder) ? folder : livingProjects(config)[0]?.root;
  return inside === undefined ? undefined : workspaceOf(home, config, inside);
}
