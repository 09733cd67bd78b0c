// What a repository is recognised by, and whether two are the same.
import { birthOf } from "../platform/files.ts";
import { isShallow, readHead, readOriginUrl } from "../platform/git.ts";
import { fingerprint } from "../platform/hash.ts";
import type { Project } from "../state/project.ts";
import { gitLines } from "./commits.ts";
import { gitStampOf, type RepositoryIdentity } from "./repositories.ts";

const GIT_TIMEOUT_MS = 3_000;
/** The first commit of a long history is slow to find, and one this far back serves as well. */
const COMMITS_WALKED = 1_000;

export async function identityOf(project: Project): Promise<RepositoryIdentity> {
  const { checkout, repository } = project;
  const head = checkout && readHead(checkout).commit;
  const walk = ["rev-list", "--first-parent", `--max-count=${COMMITS_WALKED}`, "HEAD", "--"];
  const walked = checkout ? await gitLines(project.worktree, walk, GIT_TIMEOUT_MS) ?? [] : [];
  const commits = [...new Set([walked.at(-1) ?? [], head ?? []].flat())];
  const [gitStamp, folderStamp] = [gitStampOf(project), birthOf(repository)?.stamp];
  // The same repository goes by ssh and https addresses.
  const origin = checkout && readOriginUrl(checkout)?.replace(/^\w+:\/\/|[^/]*@|(?:\.git)?\/?$/g, "").replace(":", "/");
  return {
    id: fingerprint(`${gitStamp} ${folderStamp}`).slice(0, 8),
    gitStamp,
    folderStamp,
    commits,
    origin: origin && fingerprint(origin),
    shallow: checkout && isShallow(checkout),
  };
}

export async function sharesHistory(
  project: Project,
  found: RepositoryIdentity,
  known: RepositoryIdentity,
): Promise<boolean> {
  if (!project.checkout || known.commits.length === 0) return false;
  if (known.commits.some((commit) => found.commits.includes(commit))) return true;
  const answers = await gitLines(
    project.worktree,
    ["cat-file", "--batch-check"],
    GIT_TIMEOUT_MS,
    `${known.commits.join("\n")}\n`,
  );
  if (answers?.some((line) => line.includes(" commit "))) return true;
  const historyCannotTell = !answers || known.shallow || found.shallow;
  return Boolean(historyCannotTell) && known.origin !== undefined && known.origin === found.origin;
}
