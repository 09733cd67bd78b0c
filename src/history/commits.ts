import { run } from "../platform/process.ts";
import { clip, plural, printable } from "../platform/text.ts";
import { redact } from "../state/redact.ts";

const GIT_BUDGET_MS = 500;
const COUNTED = 100;
const NAMED = 3;
const OUTPUT_LIMIT = 16 << 20;

/** Git that takes no locks and runs none of the programs that a repository's config can name. */
export function inertGit(worktree: string): string[] {
  return ["git", "-C", worktree, "--no-optional-locks", "--no-pager", "-c", "core.fsmonitor=false"];
}

/** Without git, or when it is slow, the two commit ids are still a true answer. */
export async function describeCommits(worktree: string, before: string, now: string): Promise<string> {
  const moved = `HEAD moved from ${before.slice(0, 7)} to ${now.slice(0, 7)}.`;
  if (!/^[0-9a-f]+$/.test(before)) return moved;
  const log = [
    "log",
    "--no-show-signature",
    "--no-color",
    "--format=%h %s",
    `--max-count=${COUNTED}`,
    `${before}..${now}`,
    "--",
  ];
  const { code, stdout } = await run([...inertGit(worktree), ...log], {
    timeoutMs: GIT_BUDGET_MS,
    env: { GIT_NO_LAZY_FETCH: "1" },
  });
  const commits = code === 0 ? stdout.split("\n").filter(Boolean) : [];
  if (commits.length === 0) return moved;
  const named = commits.slice(0, NAMED).map((line) => clip(redact(printable(line)), 80)).join("; ");
  const count = `${commits.length === COUNTED ? "At least " : ""}${plural(commits.length, "new commit")}`;
  return `${count}: ${named}${commits.length > NAMED ? "; …" : ""}`;
}

/** Undefined when git is missing, slow or fails. It fetches nothing. */
export async function gitLines(
  worktree: string,
  args: string[],
  timeoutMs: number,
  input?: string,
): Promise<string[] | undefined> {
  const options = { timeoutMs, env: { GIT_NO_LAZY_FETCH: "1" }, input, outputLimit: OUTPUT_LIMIT };
  const { code, stdout } = await run([...inertGit(worktree), "-c", "protocol.allow=never", ...args], options);
  return code === 0 ? stdout.split("\n").filter(Boolean) : undefined;
}
