// A squash or a rebase merge leaves new commits on the default branch, which are known by their changes.

/** Undefined when git fails. */
export type Git = (args: string[], input?: string) => Promise<string[] | undefined>;

const COMMITS_COMPARED = 100;
const PATHS_NAMED = 100;
/** Plumbing, which runs no diff program. */
const DIFF = ["diff-tree", "-r", "--no-ext-diff", "--no-textconv", "--no-renames", "--no-commit-id"];
/** Git repeats a line of input that names no commit. */
const END = ".";

/** The commit of `ref` with which all that leads to `tip` arrived: as one change, or as the same changes in order. */
export async function mergedCopy(git: Git, ref: string, tip: string, madeAt: number): Promise<string | undefined> {
  const [base] = await git(["merge-base", tip, ref]) ?? [];
  const names = base ? await git([...DIFF, "--name-only", "-z", base, tip]) : undefined;
  const paths = names?.join("\n").split("\0").filter(Boolean).slice(0, PATHS_NAMED) ?? [];
  if (paths.length === 0) return undefined;
  const list = ["--literal-pathspecs", "rev-list", "--reverse", `--max-count=${COMMITS_COMPARED}`];
  // An older commit with the same change is what the work was copied from, as for a backport.
  const since = `--max-age=${Math.floor(madeAt / 1_000)}`;
  const theirs = await git([...list, since, "--no-merges", `${tip}..${ref}`, "--", ...paths]) ?? [];
  const own = theirs.length > 0 ? await git([...list, `${base}..${tip}`, "--"]) : undefined;
  if (!own) return undefined;

  // The whole comes last, since git goes on taking `base` for the tip's parent.
  const patches = await patchesOf(git, [...own, ...theirs, `${tip} ${base}`]);
  const [whole] = patches.splice(own.length + theirs.length);
  const arrivalOf = (wanted: (string | undefined)[]) => {
    let at = own.length - 1;
    const isThere = wanted.every((patch) => patch && (at = patches.indexOf(patch, at + 1)) >= 0);
    return isThere ? theirs[at - own.length] : undefined;
  };
  return arrivalOf([whole]) ?? (own.length < COMMITS_COMPARED ? arrivalOf(patches.slice(0, own.length)) : undefined);
}

// Without what other work in the same file changes. `git patch-id` would also ignore white space. One that was cut off
// is left out, and that of a merge commit is empty.
async function patchesOf(git: Git, commits: string[]): Promise<string[]> {
  const input = commits.map((commit) => `${commit}\n${END}\n`).join("");
  const lines = await git([...DIFF, "--patch", "--full-index", "--stdin"], input) ?? [];
  const patches = [""];
  for (const [at, line] of lines.entries()) {
    if (line === END) patches.push("");
    else if (!line.startsWith("index ") || lines[at + 1]?.startsWith("Binary files ")) {
      patches[patches.length - 1] += `${line.replace(/^@@ .*? @@/, "@@")}\n`;
    }
  }
  return patches.slice(0, -1);
}
