// What happened in the repository while a thread lay still.
import { isPermitted } from "../platform/confine.ts";
import { readBranch } from "../platform/git.ts";
import { run } from "../platform/process.ts";
import type { Project } from "../state/project.ts";
import { type Claim, tidy } from "./claim.ts";

const TIME_LIMIT_MS = 3_000;
const COMMIT_LIMIT = 200;
/** A repository's own config could otherwise make `git log` run a program. */
const INERT = ["--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"];

/** A switched branch, then the commits, newest first. Without git, or the right to run it, only the branch. */
export async function changesSince({ worktree, checkout }: Project, at: number, branch?: string): Promise<Claim[]> {
  if (!checkout) return [];
  const current = readBranch(checkout);
  const switched: Claim[] = current && branch && current !== branch
    ? [{
      text: `The worktree is now on ${tidy(current)}; the thread was on ${branch}.`,
      source: { kind: "git", path: worktree, ref: "HEAD" },
    }]
    : [];
  return [...switched, ...(isPermitted("run") && at > 0 ? await commitsSince(worktree, at) : [])];
}

async function commitsSince(worktree: string, at: number): Promise<Claim[]> {
  const since = `--since=@${Math.floor(at / 1000) + 1} +0000`;
  const log = ["log", since, `--max-count=${COMMIT_LIMIT}`, "--format=%H %ct %s", "HEAD", "--"];
  const { code, stdout } = await run(["git", "-C", worktree, ...INERT, ...log], { timeoutMs: TIME_LIMIT_MS });
  return (code === 0 ? stdout.split("\n").filter(Boolean) : []).map((line) => {
    const [commit = "", seconds, ...subject] = line.split(" ");
    return {
      label: `Commit ${commit.slice(0, 7)}`,
      text: tidy(subject.join(" ")),
      source: { kind: "git", path: worktree, ref: commit, at: Number(seconds) * 1000 },
    };
  });
}
