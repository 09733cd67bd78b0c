// A repository is known by its history as well as its path. When an unrelated one takes the path, what was stored is
// set aside under another name, and it comes back if the first one does.
import { birthOf, factsOf } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { load } from "../state/store.ts";

/** What a repository can be recognised by. */
export interface RepositoryIdentity {
  id: string;
  /** Changes when `.git` is replaced. While it is the same, nothing else needs checking. */
  gitStamp?: string;
  folderStamp?: string;
  /** Any of these in a repository makes it the same one. None before the first commit, or without git. */
  commits: string[];
  /** A fingerprint of the origin's address, for a shallow clone. */
  origin?: string;
  shallow?: boolean;
}

/** Every repository that has been at one path. */
export interface PathHistory {
  repository: string;
  current: RepositoryIdentity;
  /** Oldest first, each with the time until which it was there. */
  earlier: (RepositoryIdentity & { until: number })[];
  /** Set while the current one's work has yet to be brought back. */
  restoring?: boolean;
}

export const REPOSITORIES = "repositories";

export function pathHistoryFile(home: Home, repository: string): string {
  return join(home.state, REPOSITORIES, `${fingerprint(repository)}.json`);
}

export function loadPathHistory(home: Home, repository: string): PathHistory | undefined {
  const history = load<PathHistory>(pathHistoryFile(home, repository));
  return Array.isArray(history?.current?.commits) && Array.isArray(history.earlier) ? history : undefined;
}

/** It lies below the path, so that `rouse forget --project` covers it. */
export function setAsideName(repository: string, id: string): string {
  return join(repository, `(replaced ${id})`);
}

export function isSetAside(repository: string): boolean {
  return /\(replaced \w+\)$/.test(repository);
}

/** The name under which the repository that was at this path at that time is stored. */
export function repositoryAt(history: PathHistory | undefined, repository: string, time: number): string {
  const then = history?.earlier.find(({ until }) => time < until);
  return then && then.id !== history!.current.id ? setAsideName(repository, then.id) : repository;
}

export function gitStampOf({ checkout }: Project): string | undefined {
  if (!checkout) return undefined;
  return birthOf(checkout.commonDir)?.stamp ?? `${factsOf(join(checkout.commonDir, "config"))?.modified}`;
}
