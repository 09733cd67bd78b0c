// Decides whether the repository at a path is the one that Rouse knew there, and moves the stored work if it is not.
// A start runs several hooks at once and any may be killed, so each step can be repeated and none needs a lock.
import { birthOf, remove, writeAtomically } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { now, tildePath } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { save } from "../state/store.ts";
import { type Stored, sweep } from "../state/sweep.ts";
import { eraseIndex } from "./erase.ts";
import { loadPathHistory, type PathHistory, pathHistoryFile } from "./repositories.ts";
import { REPOSITORIES, type RepositoryIdentity, setAsideName } from "./repositories.ts";
import { followMove } from "./moved_repository.ts";
import { identityOf, sharesHistory } from "./repository_identity.ts";

const COMMITS_KEPT = 12;
/** Their folders are named after the worktree, which does not change here. */
const BY_WORKTREE = ["records", "archive"];

export async function identifyRepository(
  home: Home,
  project: Project,
  known: PathHistory | undefined,
  inConversation: boolean,
): Promise<string | undefined> {
  const { repository } = project;
  const file = pathHistoryFile(home, repository);
  const found = await identityOf(project);
  if (!known) {
    // In this order, so that a hook which is killed in between leaves the move to the next.
    const notice = await followMove(home, project, found);
    save(file, { repository, current: found, earlier: [] });
    return notice;
  }

  const { current, earlier } = known;
  const staysInFolder = current.folderStamp === found.folderStamp;
  const lacksHistory = current.commits.length === 0 || !project.checkout;
  const isSame = current.gitStamp === found.gitStamp || (staysInFolder && (lacksHistory || inConversation)) ||
    await sharesHistory(project, found, current);
  if (isSame) return settle(home, { ...known, current: updated(current, found) });

  let returning: RepositoryIdentity | undefined;
  for (const each of earlier.toReversed()) returning ??= await sharesHistory(project, found, each) ? each : undefined;
  const files = filesOf(home, repository);
  // Once another hook has got further, some of those files may be the new repository's.
  if (loadPathHistory(home, repository)?.current.id !== current.id) {
    const latest = loadPathHistory(home, repository);
    return latest?.restoring ? settle(home, latest) : undefined;
  }
  rename(home, files, repository, setAsideName(repository, current.id));
  const until = Math.min(now(), birthOf(project.checkout?.commonDir ?? repository)?.at ?? Infinity);
  const restored = settle(home, {
    repository,
    current: returning ? updated(returning, found) : found,
    earlier: [...earlier, { ...current, until }],
    restoring: returning !== undefined || undefined,
  });
  if (restored || files.length === 0) return restored;
  return `Rouse: ${tildePath(repository)} is not the repository that was here before. That one's threads, notes and ` +
    "handoffs are set aside until it is back.";
}

function settle(home: Home, history: PathHistory): string | undefined {
  const { repository, current, restoring } = history;
  save(pathHistoryFile(home, repository), history);
  if (!restoring) return undefined;
  const setAside = setAsideName(repository, current.id);
  rename(home, filesOf(home, setAside), setAside, repository);
  save(pathHistoryFile(home, repository), { ...history, restoring: undefined });
  return `Rouse: the repository that was in ${tildePath(repository)} earlier is back, and so is its work.`;
}

function updated({ id, commits }: RepositoryIdentity, found: RepositoryIdentity): RepositoryIdentity {
  return { ...found, id, commits: [...new Set([...found.commits, ...commits])].slice(0, COMMITS_KEPT) };
}

function filesOf(home: Home, repository: string): Stored[] {
  const files: Stored[] = [];
  sweep(home, (stored) => {
    const { area, path, content } = stored;
    if (content.repository === repository && area !== REPOSITORIES && path.endsWith(".json")) files.push(stored);
    return false;
  }, { sparesLater: true });
  return files;
}

function rename(home: Home, files: Stored[], from: string, to: string): void {
  for (const { area, path, content } of files) {
    const target = BY_WORKTREE.includes(area) ? path : path.replace(fingerprint(from), fingerprint(to));
    writeAtomically(target, `${JSON.stringify({ ...content, repository: to })}\n`);
    if (target !== path) remove(path);
  }
  eraseIndex(home);
}
