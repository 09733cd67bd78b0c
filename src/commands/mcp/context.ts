// Loads the current config and picks the project, for each request.
import { requireConfig } from "../../cli/context.ts";
import { recogniseRepository } from "../../history/recognise.ts";
import { type Workspace, workspaceOf } from "../../history/search/workspace.ts";
import { swallow } from "../../state/swallow.ts";
import type { Config } from "../../state/config.ts";
import type { REFLEX_NAMES } from "../../state/config_shape.ts";
import type { Home } from "../../state/home.ts";
import { type Project, withProject } from "../../state/project.ts";
import { chooseProject, type ServerFolders } from "./workspace.ts";

export interface ServerOptions {
  home: Home;
  /** The working directory, or `--project`. */
  folder: string;
  /** Whether `folder` counts as registered while the server runs. */
  registersFolder: boolean;
}

export interface RequestContext {
  home: Home;
  config: Config;
  project?: Project;
  /** What to tell the agent when there is no project. */
  whyNoProject?: string;
  /** The ids of the handoffs that this server has delivered whole. */
  deliveredHandoffs: Set<string>;
}

export type ProjectContext = RequestContext & { project: Project };

/** `wanted` is the request's `project` argument. Throws for one that this server may not answer for. */
export type LoadContext = (wanted?: string) => Promise<RequestContext>;

export function isOn(config: Config, reflex: typeof REFLEX_NAMES[number]): boolean {
  return config.reflexes[reflex] !== false;
}

export async function currentConfig({ home, folder, registersFolder }: ServerOptions): Promise<Config> {
  const config = await requireConfig(home);
  return registersFolder ? withProject(config, folder) : config;
}

export function contextLoader(options: ServerOptions, folders: ServerFolders): LoadContext {
  const deliveredHandoffs = new Set<string>();
  return async (wanted) => {
    const config = await currentConfig(options);
    // Clients send an empty string for an argument that was left blank.
    const choice = await chooseProject(config, folders, wanted?.trim() || undefined);
    const { project } = choice;
    if (project) await swallow(options.home, "repository", () => recogniseRepository(options.home, project));
    return { home: options.home, config, deliveredHandoffs, ...choice };
  };
}

export function requireProject({ project, ...context }: RequestContext): ProjectContext {
  if (!project) throw new Error(context.whyNoProject);
  return { ...context, project };
}

export function workspaceFor({ home, config, project }: ProjectContext): Promise<Workspace> {
  return workspaceOf(home, config, project.folder ?? project.worktree);
}
