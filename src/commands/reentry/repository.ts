// What has happened in the repository since a thread was last active.
import { run } from "../../platform/process.ts";
import type { Project } from "../../state/project.ts";
import { changesSince } from "../../history/changes.ts";
import { leftOff, type Thread } from "../../history/thread.ts";
import { inertGit } from "../../history/commits.ts";
import type { Fold } from "../../history/fold/types.ts";
import type { Claim } from "./claim.ts";
import { tidy } from "../../state/tidy.ts";

const TIME_LIMIT_MS = 3_000;
const COMMIT_LIMIT = 200;

/** Without git, or the right to run it, the commits are left out. */
export async function repositoryClaims(
  thread: Thread,
  fold: Fold,
  project: Project,
  lastActive: number,
): Promise<Claim[]> {
  const source = { kind: "repository", path: project.worktree } as const;
  const changes = (await changesSince(leftOff(thread, fold), project)).map((line) => ({ text: tidy(line), source }));
  // Only a thread that Rouse watched knows its commit. For any other, the time has to do.
  const byTime = project.checkout && !thread.seen?.commit && lastActive > 0;
  return [...changes, ...(byTime ? await commitsSince(project.worktree, lastActive) : [])];
}

async function commitsSince(worktree: string, at: number): Promise<Claim[]> {
  const since = `--since=@${Math.floor(at / 1000) + 1} +0000`;
  const log = ["log", "--no-show-signature", since, `--max-count=${COMMIT_LIMIT}`, "--format=%H %ct %s", "HEAD", "--"];
  const { code, stdout } = await run([...inertGit(worktree), ...log], {
    timeoutMs: TIME_LIMIT_MS,
    env: { GIT_NO_LAZY_FETCH: "1" },
  });
  return (code === 0 ? stdout.split("\n").filter(Boolean) : []).map((line) => {
    const [commit = "", seconds, ...subject] = line.split(" ");
    return {
      label: `Commit ${commit.slice(0, 7)}`,
      text: tidy(subject.join(" ")),
      source: { kind: "repository", path: worktree, ref: commit, at: Number(seconds) * 1000 },
    };
  });
}
