// Finds the stored work of a repository that has been moved or renamed.
import { isPermitted } from "../platform/confine.ts";
import { birthOf, exists, listFolder } from "../platform/files.ts";
import { join } from "../platform/path.ts";
import { tildePath } from "../platform/system.ts";
import { type Config, loadConfig } from "../state/config.ts";
import { loadFolder } from "../state/folder.ts";
import type { Home } from "../state/home.ts";
import { repositoriesIn } from "../state/parent_folder.ts";
import { findProject, livingProjects, type Project, withProject } from "../state/project.ts";
import { discard } from "../state/store.ts";
import { relocate } from "./relocate.ts";
import {
  isSetAside,
  type PathHistory,
  pathHistoryFile,
  REPOSITORIES,
  type RepositoryIdentity,
} from "./repositories.ts";
import { identityOf, sharesHistory } from "./repository_identity.ts";
import type { Card } from "./cards.ts";
import { loadThread } from "./thread.ts";

export interface Move {
  /** The folder that is gone. */
  from: string;
  /** Another repository with the same history, which makes it unclear whose the work is. */
  rival?: string;
}

/** The repositories in registered folders that are, by their folder itself, one that Rouse knew under another name. */
export function renamedProjects(home: Home, config: Config): Project[] {
  const stamps = loadFolder<PathHistory>(join(home.state, REPOSITORIES))
    .flatMap(({ repository, current }) => !exists(repository) && current?.folderStamp || []);
  return (stamps.length > 0 ? livingProjects(config) : []).flatMap(({ root }) => repositoriesIn(root))
    .flatMap((folder) => stamps.includes(birthOf(folder)?.stamp ?? "") && findProject(config, folder) || []);
}

/** Changes nothing. Starts git only when a repository that Rouse knew is gone. */
export async function findMove(home: Home, project: Project, identity?: RepositoryIdentity): Promise<Move | undefined> {
  const histories = [...loadFolder<PathHistory>(join(home.state, REPOSITORIES)), ...historiesFromThreads(home)]
    .filter(({ repository, current }) => repository !== project.repository && Array.isArray(current?.commits));
  const gone = histories.filter(({ repository }) => !exists(repository) && isPermitted("read", repository));
  if (gone.length === 0) return undefined;
  const found = identity ?? await identityOf(project);
  // Within a file system a move keeps the folder itself, which no clone or copy can pass for.
  const same = gone.find(({ current }) => found.folderStamp !== undefined && current.folderStamp === found.folderStamp);
  if (same) return { from: same.repository };
  // Two packages of one repository have one history, so the path inside it must be the same too.
  const inside = project.checkout ? project.repository.slice(project.checkout.repository.length) : "";
  const related: PathHistory[] = [];
  for (const each of gone) {
    if (each.repository.endsWith(inside) && await sharesHistory(project, found, each.current)) related.push(each);
  }
  const [first, second] = related;
  return first &&
    { from: first.repository, rival: second?.repository ?? await rivalOf(home, project, first, histories) };
}

/** Returns a line for the user, if there was stored work to decide on. */
export async function followMove(
  home: Home,
  project: Project,
  identity?: RepositoryIdentity,
): Promise<string | undefined> {
  const move = await findMove(home, project, identity);
  if (!move) return undefined;
  const [from, to] = [move.from, project.repository].map(tildePath);
  if (move.rival) {
    return `Rouse: ${from} is gone, but ${
      tildePath(move.rival)
    } has its history as well as ${to}, so its threads and ` +
      "notes stay where they are. Run rouse install in the right one once it is the only one in your projects.";
  }
  const count = relocate(home, move.from, project.repository);
  discard(pathHistoryFile(home, move.from));
  return count > 0
    ? `Rouse: ${from} has moved to ${to}, and its threads, notes and handoffs have followed.`
    : undefined;
}

// The last release kept no history of a path, but its threads name the commit that they last saw.
function historiesFromThreads(home: Home): PathHistory[] {
  const folder = join(home.state, "recent");
  return listFolder(folder).filter((name) => !exists(join(home.state, REPOSITORIES, `${name}.json`))).flatMap(
    (name) => {
      const cards = loadFolder<Card>(join(folder, name));
      const repository = cards[0]?.repository;
      // Work that is set aside never had a folder.
      if (typeof repository !== "string" || exists(repository) || isSetAside(repository)) return [];
      const commits = cards.flatMap(({ conversation }) => loadThread(home, conversation)?.seen?.commit ?? []);
      return { repository, current: { id: "", commits }, earlier: [] };
    },
  );
}

async function rivalOf(home: Home, own: Project, gone: PathHistory, known: PathHistory[]): Promise<string | undefined> {
  const { config } = await loadConfig(home);
  const roots = [own, ...livingProjects(config)].map(({ root }) => root);
  for (
    const folder of new Set([
      ...known.map(({ repository }) => repository),
      ...[...new Set(roots)].flatMap(repositoriesIn),
    ])
  ) {
    const other = findProject(withProject(config, folder), folder);
    if (!other?.checkout || other.checkout.commonDir === own.checkout?.commonDir) continue;
    if (await sharesHistory(other, { id: "", commits: [] }, gone.current)) return other.repository;
  }
}
