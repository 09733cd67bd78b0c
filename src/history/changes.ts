// What has happened in the repository since a conversation last saw it.
import { factsOf } from "../platform/files.ts";
import { readHead } from "../platform/git.ts";
import { isAbsolute } from "../platform/path.ts";
import type { Project } from "../state/project.ts";

/** Where a conversation left off. `files` are those that it edited, relative to the worktree if in it, the latest last. */
export interface LeftOff {
  worktree: string;
  seen?: { at: number; branch?: string; commit?: string };
  lastAt: number;
  branch?: string;
  files: string[];
}

const FILES_CHECKED = 30;
const FILES_NAMED = 6;
/** A tool writes its file a moment before or after the host stamps the record. */
const CLOCK_SLACK_MS = 1_000;

/** One line for each kind of change. Starts git only when the commit differs. */
export async function changesSince(left: LeftOff, { worktree, checkout }: Project): Promise<string[]> {
  if (left.worktree !== worktree) return [];
  const lines: string[] = [];
  const { branch, commit } = checkout ? readHead(checkout) : {};
  // After a crash, the conversation went on for a while after it last looked.
  const sawAll = left.seen !== undefined && left.seen.at >= left.lastAt;
  const perhapsOwn = sawAll ? "" : " (perhaps its own doing)";
  const before = sawAll ? left.seen!.branch ?? left.branch : left.branch ?? left.seen?.branch;
  if (before && commit && branch !== before) {
    lines.push(`The branch was ${before} and is now ${branch ?? "detached"}${perhapsOwn}.`);
  }
  if (left.seen?.commit && commit && commit !== left.seen.commit) {
    lines.push(await (await import("./commits.ts")).describeCommits(worktree, left.seen.commit, commit) + perhapsOwn);
  }

  const since = sawAll ? left.seen!.at : left.lastAt + CLOCK_SLACK_MS;
  const files = left.files.filter((name) => !isAbsolute(name)).slice(-FILES_CHECKED).map((name) => ({
    name,
    facts: factsOf(`${worktree}/${name}`),
  }));
  const list = (title: string, some: typeof files) => {
    const more = some.length > FILES_NAMED ? ` (+${some.length - FILES_NAMED} more)` : "";
    if (some.length > 0) lines.push(`${title}: ${some.slice(-FILES_NAMED).map(({ name }) => name).join(", ")}${more}`);
  };
  list("Changed after its last action", files.filter(({ facts }) => facts && facts.modified > since));
  list("Deleted or moved", files.filter(({ facts }) => !facts));
  return lines;
}
