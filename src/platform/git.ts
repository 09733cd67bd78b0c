// What can be learnt from `.git` without starting git, which would add half a start-up.
import { factsOf, readUtf8, realPath } from "./files.ts";
import { basename, dirname, foldersUpFrom, join, resolve } from "./path.ts";
import { reftableRef } from "./reftable.ts";

export interface Checkout {
  /** The top of the working tree. */
  root: string;
  /** The main working tree, or the bare repository: the same for all linked worktrees. */
  repository: string;
  gitDir: string;
  commonDir: string;
}

export interface Head {
  branch?: string;
  commit?: string;
}

const POINTER_LIMIT = 4096;
const REFTABLE_PLACEHOLDER = "ref: refs/heads/.invalid";

/** The checkout around a real path. A submodule counts as a part of the checkout that holds it. */
export function findCheckout(start: string): Checkout | undefined {
  let submodule: Checkout | undefined;
  for (const folder of foldersUpFrom(start)) {
    const checkout = checkoutAt(folder);
    if (checkout && !/[\\/]modules[\\/]/.test(checkout.commonDir.split(".git").slice(1).join())) return checkout;
    submodule ??= checkout;
  }
  return submodule;
}

/** The same, but a submodule counts as a checkout of its own. */
export function findInnermostCheckout(start: string): Checkout | undefined {
  for (const folder of foldersUpFrom(start)) {
    const checkout = checkoutAt(folder);
    if (checkout) return checkout;
  }
}

function checkoutAt(root: string): Checkout | undefined {
  const dotGit = join(root, ".git");
  const kind = factsOf(dotGit)?.kind;
  if (kind === "folder") return { root, repository: root, gitDir: dotGit, commonDir: dotGit };
  const pointer = kind === "file" ? /^gitdir: (.+)/.exec(readSmall(dotGit) ?? "")?.[1] : undefined;
  const gitDir = pointer && realPath(resolve(root, pointer));
  if (!gitDir) return undefined;
  if (basename(dirname(gitDir)) !== "worktrees") return { root, repository: root, gitDir, commonDir: gitDir };
  const commonDir = dirname(dirname(gitDir));
  return { root, repository: basename(commonDir) === ".git" ? dirname(commonDir) : commonDir, gitDir, commonDir };
}

/** Whether it is a worktree of a repository that has no main one. */
export function isOfBareRepository({ repository, commonDir }: Checkout): boolean {
  return repository === commonDir;
}

export function readBranch(checkout: Checkout): string | undefined {
  return branchIn(headText(checkout));
}

export function readHead(checkout: Checkout): Head {
  const head = headText(checkout);
  const branch = branchIn(head);
  const commit = branch === undefined ? head : commitOf(checkout, branch);
  return { branch, commit: commit && /^[0-9a-f]{40,64}$/.test(commit) ? commit : undefined };
}

function headText({ gitDir }: Checkout): string | undefined {
  const text = readSmall(join(gitDir, "HEAD"));
  return text === REFTABLE_PLACEHOLDER ? reftableRef(gitDir, "HEAD") : text;
}

function branchIn(head: string | undefined): string | undefined {
  return /^ref: refs\/heads\/(.+)/.exec(head ?? "")?.[1];
}

export function commitOf(checkout: Checkout, branch: string): string | undefined {
  return readSmall(join(checkout.commonDir, "refs", "heads", branch)) ?? packedCommit(checkout, branch) ??
    reftableRef(checkout.commonDir, `refs/heads/${branch}`);
}

export function readOriginUrl({ commonDir }: Checkout): string | undefined {
  const config = readSmall(join(commonDir, "config"), 1 << 20) ?? "";
  return /^\[remote "origin"\][^[]*?^\s*url\s*=\s*(.+)/m.exec(config)?.[1]?.trim();
}

export function isShallow({ commonDir }: Checkout): boolean {
  return factsOf(join(commonDir, "shallow")) !== undefined;
}

function packedCommit(checkout: Checkout, branch: string): string | undefined {
  const refs = `\n${readSmall(join(checkout.commonDir, "packed-refs"), 8 << 20) ?? ""}\n`;
  const end = refs.indexOf(` refs/heads/${branch}\n`);
  return end < 0 ? undefined : refs.slice(refs.lastIndexOf("\n", end) + 1, end);
}

function readSmall(path: string, limit: number = POINTER_LIMIT): string | undefined {
  try {
    return readUtf8(path, limit)?.trim();
  } catch {
    return undefined; // Git is optional: a damaged repository reads as none.
  }
}
