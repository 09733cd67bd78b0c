// Which project a request may be about. A server that knows its workspace answers for nothing outside it.
import { realPath } from "../../platform/files.ts";
import { isAbsolute, isWithin, resolve } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import type { Config } from "../../state/config.ts";
import { findProject, type Project, projectTitle, sharesWork } from "../../state/project.ts";

export interface ServerFolders {
  /** Where the server was started, or `--project`. */
  folder: string;
  /** The repository around that folder, registered or not. */
  repository?: string;
  /** Asks the client for its workspace folders, for a host that starts its servers elsewhere. */
  clientRoots(): Promise<string[]>;
}

// No message names another project: the list of a user's clients is private too.
const GIVE_FOLDER = 'Rouse cannot tell which project this is. Give your workspace\'s absolute path as "project".';
const NOT_REGISTERED = "is not a project that this server can read. If it is new, the user must run rouse install " +
  "there and restart the server.";

export async function chooseProject(
  config: Config,
  { folder, repository, clientRoots }: ServerFolders,
  wanted: string | undefined,
): Promise<{ project?: Project; whyNoProject?: string }> {
  const here = findProject(config, folder);
  if (here && (wanted === undefined || isCalled(here, wanted))) return { project: here };
  const folders = [here ? folder : repository ?? [], await clientRoots()].flat().map(normalised);
  const own = folders.flatMap((each) => findProject(config, each) ?? []);
  if (wanted === undefined) {
    if (own[0] && own.every(({ worktree }) => worktree === own[0]!.worktree)) return { project: own[0] };
    return { whyNoProject: folders.length === 0 || own[0] ? GIVE_FOLDER : `${folders[0]} ${NOT_REGISTERED}` };
  }

  const named = own.find((each) => isCalled(each, wanted));
  if (named) return { project: named };
  const { allProjects } = config.mcp;
  const root = allProjects && Object.hasOwn(config.projects, wanted) ? config.projects[wanted]!.root : undefined;
  const path = expandHome(root ?? wanted);
  const project = isAbsolute(path) ? findProject(config, path) : undefined;
  const isInWorkspace = (isAbsolute(path) && folders.some((each) => isWithin(each, normalised(path)))) ||
    own.some((each) => project && sharesWork(each, project));
  if (!allProjects && folders.length > 0 && !isInWorkspace) {
    throw new Error(`This server answers only for its own workspace, ${folders.join(", ")}. Leave out "project".`);
  }
  if (project) return { project };
  throw new Error(isAbsolute(path) ? `${path} ${NOT_REGISTERED}` : GIVE_FOLDER);
}

function isCalled(project: Project, name: string): boolean {
  return name === project.name || name === projectTitle(project);
}

function normalised(folder: string): string {
  return realPath(folder) ?? resolve(folder);
}
