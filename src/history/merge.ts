// Work is done once the commits made during it, on another branch, have reached the default branch.
import { factsOf } from "../platform/files.ts";
import { type Checkout, readBranch } from "../platform/git.ts";
import { join } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import { cardOf } from "./card_of.ts";
import { type Card, saveCard } from "./cards.ts";
import { gitLines } from "./commits.ts";
import { editedFiles } from "./fold/views.ts";
import { carriedOn } from "./lineage.ts";
import { mergedCopy } from "./merged_copy.ts";
import { steer } from "./steering.ts";
import { loadThread } from "./thread.ts";
import { textOf } from "../platform/walk.ts";

/** An entry of a reflog. */
interface BranchUpdate {
  commit: string;
  /** The start of its second. */
  at: number;
  action: string;
}

const USUAL_NAMES = ["main", "master", "trunk"];
const MOVES_READ = 500;
const GIT_BUDGET_MS = 1_000;
/** A file's time comes from a coarser clock than a transcript's. */
const FILE_CLOCK_LAG_MS = 10;

/** False when git gave no answer. */
export async function closeIfMerged(home: Home, checkout: Checkout, card: Card): Promise<boolean> {
  if (!mayHaveMovedSince(checkout, card.startedAt)) return true;
  const thread = loadThread(home, card.conversation);
  const refs = await defaultRefs(checkout);
  if (!thread || !refs?.[0]) return refs !== undefined;
  const { fold } = carriedOn(home, thread);
  const lastAt = Math.max(fold.lastAt, thread.seen?.at ?? 0);
  const own = (await movesOffDefault(checkout, branchIn(refs[0])))
    .filter(({ at, branch }) => at + 1_000 > fold.startedAt && (at <= lastAt || branch === card.branch));
  const commit = own.find(({ action }) => /^(?:commit|cherry-pick|revert)\b/.test(action));
  const madeAt = commit ? exactly(commit.at, objectFile(checkout, commit.commit)) : -1;
  if (madeAt < fold.startedAt || editedFiles(fold).some(({ at }) => at > madeAt)) return true;

  // A rebase gives the same work new commits.
  const tip = own.find((move) => move === commit || /rebase.* \(finish\)/.test(move.action))!;
  const arrivals = await Promise.all(refs.map((ref) => arrivalOn(checkout, ref, tip.commit, madeAt)));
  const at = Math.min(...arrivals.map((arrival) => arrival === undefined ? Infinity : Math.max(arrival, madeAt)));
  if (at === Infinity) return true;
  steer(home, card.conversation, "done", { at, isMerge: true });
  saveCard(home, Object.assign(card, cardOf(home, thread)));
  return true;
}

// Most commits move only the branch that is worked on, and that can be told without git.
function mayHaveMovedSince({ commonDir }: Checkout, time: number): boolean {
  const named = /^ref: refs\/remotes\/origin\/(.+)/.exec(textOf(join(commonDir, "refs/remotes/origin/HEAD")))?.[1];
  const refs = (named ? [named] : USUAL_NAMES).flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  return [...refs, "packed-refs", "reftable"].some((name) => (factsOf(join(commonDir, name))?.modified ?? 0) >= time);
}

/** The default branch, here and on the remote. */
async function defaultRefs(checkout: Checkout): Promise<string[] | undefined> {
  const list = async (names: string[]) => {
    const wanted = names.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
    const found = await git(
      checkout,
      "for-each-ref",
      "--format=%(if)%(symref)%(then)%(symref)%(else)%(refname)%(end)",
      ...wanted,
    );
    return found && [...new Set(found)].filter((ref) => names.includes("HEAD") || names.includes(branchIn(ref)));
  };
  const [named] = await list(["HEAD"]) ?? [];
  const refs = await list(named ? [branchIn(named)] : USUAL_NAMES);
  const name = named ? branchIn(named) : USUAL_NAMES.find((usual) => refs?.some((ref) => branchIn(ref) === usual));
  return refs?.filter((ref) => branchIn(ref) === name);
}

function branchIn(ref: string): string {
  return ref.replace(/^refs\/(?:heads|remotes\/origin)\//, "");
}

/** What this worktree did on other branches, newest first. The reflog outlives a branch that was deleted. */
async function movesOffDefault(
  checkout: Checkout,
  defaultBranch: string,
): Promise<(BranchUpdate & { branch?: string })[]> {
  let branch = readBranch(checkout);
  return (await movesOf(checkout, "HEAD")).flatMap((move) => {
    const left = /^checkout: moving from (\S+) to /.exec(move.action)?.[1];
    branch = left ?? branch;
    return left || branch === defaultBranch ? [] : { ...move, branch };
  });
}

/** When the ref first held the work: 0 if its log does not say, and undefined if it does not hold it. */
async function arrivalOn(checkout: Checkout, ref: string, tip: string, madeAt: number): Promise<number | undefined> {
  const commit = await git(checkout, "merge-base", "--is-ancestor", tip, ref)
    ? tip
    : await mergedCopy((args, input) => gitLines(checkout.root, args, GIT_BUDGET_MS, input), ref, tip, madeAt);
  if (!commit) return undefined;
  const holders = new Set([
    commit,
    ...await git(checkout, "rev-list", "--ancestry-path", `${commit}..${ref}`, "--") ?? [],
  ]);
  const first = (await movesOf(checkout, ref)).findLast((move) => holders.has(move.commit));
  return first ? exactly(first.at, join(checkout.commonDir, "logs", ref)) : 0;
}

async function movesOf(checkout: Checkout, ref: string): Promise<BranchUpdate[]> {
  const format = ["--no-show-signature", "--date=unix", "--format=%H %gd %gs"];
  const lines = await git(checkout, "log", "--walk-reflogs", ...format, `--max-count=${MOVES_READ}`, ref, "--");
  return (lines ?? []).flatMap((line) => {
    const [, commit, seconds, action] = /^(\w+) \S*@\{(\d+)\} (.*)/.exec(line) ?? [];
    return commit ? { commit, at: Number(seconds) * 1_000, action: action! } : [];
  });
}

// Git counts in seconds, and an agent does several things in one. A file that git wrote then has the exact time.
function exactly(second: number, file: string): number {
  const modified = factsOf(file)?.modified ?? 0;
  return modified >= second && modified < second + 1_000 ? modified + FILE_CLOCK_LAG_MS : second + 999;
}

function objectFile({ commonDir }: Checkout, commit: string): string {
  return join(commonDir, "objects", commit.slice(0, 2), commit.slice(2));
}

function git({ root }: Checkout, ...args: string[]): Promise<string[] | undefined> {
  return gitLines(root, args, GIT_BUDGET_MS);
}
