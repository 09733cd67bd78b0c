// What every request begins with: the config as it is now, and the project that is meant.
import { requireConfig } from "../../cli/context.ts";
import { isPermitted } from "../../platform/confine.ts";
import { IS_WINDOWS, isAbsolute } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import type { Config } from "../../state/config.ts";
import type { REFLEX_NAMES } from "../../state/config_shape.ts";
import type { Home } from "../../state/home.ts";
import { findProject, type Project, withProject } from "../../state/project.ts";

export interface Venue {
  home: Home;
  /** The working directory, or `--project`. */
  folder: string;
  /** Whether `folder` counts as registered while the server runs. */
  registersFolder: boolean;
}

export interface Desk {
  home: Home;
  config: Config;
  /** Undefined when none was named and none can be told. */
  project?: Project;
  /** The ids of the handoffs that this server has shown. */
  seenHandoffs: Set<string>;
}

export type ProjectDesk = Desk & { project: Project };

/** `wanted` is a project's name, or a folder in one. */
export type OpenDesk = (wanted?: string) => Promise<Desk>;

export function isOn(config: Config, reflex: typeof REFLEX_NAMES[number]): boolean {
  return config.reflexes[reflex] !== false;
}

export async function configAt({ home, folder, registersFolder }: Venue): Promise<Config> {
  const config = await requireConfig(home);
  return registersFolder ? withProject(config, folder) : config;
}

/** `rootUris` asks the client for its workspace, for a host that starts its servers elsewhere. */
export function deskOpener(venue: Venue, rootUris: () => Promise<string[]>): OpenDesk {
  const seenHandoffs = new Set<string>();
  return async (wanted) => {
    const config = await configAt(venue);
    const here = findProject(config, venue.folder);
    const project = wanted && wanted !== here?.name
      ? projectNamed(config, wanted)
      : here ?? onlyProjectAmong(config, await rootUris());
    return { home: venue.home, config, project, seenHandoffs };
  };
}

export function withItsProject({ project, ...desk }: Desk): ProjectDesk {
  if (!project) throw new Error(whichProject(desk.config));
  return { ...desk, project };
}

/** Not even a lone project is assumed: the user may be working in a folder that is not registered. */
export function whichProject(config: Config): string {
  return `Rouse cannot tell which project this is. Give your workspace's folder as "project". ${registered(config)}`;
}

function projectNamed(config: Config, wanted: string): Project {
  const root = Object.hasOwn(config.projects, wanted) ? config.projects[wanted]!.root : undefined;
  const folder = expandHome(root ?? wanted);
  const project = isAbsolute(folder) ? findProject(config, folder) : undefined;
  if (project) return project;
  if (root && isPermitted("read", folder)) throw new Error(`The folder of the project ${wanted}, ${folder}, is gone.`);
  throw new Error(
    `"${wanted}" is not a project that this server can read. If it is new, the user must run rouse install there ` +
      `and restart the server. ${registered(config)}`,
  );
}

function registered({ projects }: Config): string {
  return `Registered: ${Object.entries(projects).map(([name, { root }]) => `${name} (${root})`).join(", ") || "none"}.`;
}

function onlyProjectAmong(config: Config, uris: string[]): Project | undefined {
  const found = uris.flatMap((uri) => findProject(config, folderOf(uri)) ?? []);
  return found.every(({ worktree }) => worktree === found[0]!.worktree) ? found[0] : undefined;
}

function folderOf(uri: string): string {
  const path = decodeURIComponent(new URL(uri).pathname);
  return IS_WINDOWS ? path.replace(/^\/(?=[a-z]:)/i, "") : path;
}
