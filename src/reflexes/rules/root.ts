// Which files are a project's own rules. Only these can put a conversation on hold.
import type { Hold } from "../../core/reflex.ts";
import { isThere } from "../../platform/files.ts";
import { readHead } from "../../platform/git.ts";
import { join, resolve, shortenWithin } from "../../platform/path.ts";
import type { Project } from "../../state/project.ts";
import { isAbsent, type RulesProblem, type RulesText } from "./file.ts";
import { importsOf } from "./imports.ts";

export const RULES_FILE_NAMES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];

interface RootRules {
  paths: string[];
  faults: Hold[];
  /** For the user: a file that was renamed, or that this commit lacks. */
  remarks: string[];
}

type Read = (path: string) => RulesText | RulesProblem;

export function isGlob(name: string): boolean {
  return /[*?{[]/.test(name);
}

/** `override` is the name of a file that replaces AGENTS.md on this host. */
export async function rootRules(project: Project, read: Read, override?: string): Promise<RootRules> {
  const { entry, root, worktree } = project;
  const rules: RootRules = { paths: [], faults: [], remarks: [] };
  const take = (path: string) => {
    const content = read(path);
    if ("kind" in content) rules.faults.push(holdFor(path, content));
    else rules.paths.push(path);
  };
  const usual = RULES_FILE_NAMES.map((name) => join(worktree, name));
  const isOverridden = override !== undefined && !isAbsent(read(join(worktree, override)));
  if (isOverridden) take(join(worktree, override));
  if (!entry.rules) {
    const first = isOverridden ? undefined : usual.find((path) => !isAbsent(read(path))) ?? usual.find(isThere);
    if (first) take(first);
    return rules;
  }

  const named = entry.rules.filter((name) => !isGlob(name) || isThere(resolve(worktree, name)))
    .map((name) => resolve(worktree, name));
  for (const path of isOverridden ? named.filter((each) => each !== usual[0]) : named) {
    const name = shortenWithin(worktree, path);
    const mayBeRenamed = usual.includes(path) && isAbsent(read(path));
    const heir = mayBeRenamed && usual.find((other) => !named.includes(other) && canReplace(other, path, read));
    if (heir) {
      if (!(isOverridden && heir === usual[0])) take(heir);
      const state = (read(path) as RulesProblem).what;
      if (worktree === root) rules.remarks.push(`${name} ${state}, so ${shortenWithin(worktree, heir)} is used.`);
    } else if (isThere(path) || (read(path) as RulesProblem).kind !== "missing") take(path);
    // Another worktree may be on any branch, and a repository below the registered folder need have no rules.
    else if (worktree !== root) continue;
    else if (await commitLacks(project, path)) rules.remarks.push(`This commit has no ${name}.`);
    else take(path);
  }
  return rules;
}

// A file that imports the lost one did not take its place.
function canReplace(path: string, lost: string, read: Read): boolean {
  const content = read(path);
  return "kind" in content ? !isAbsent(content) : !importsOf(path, content.text).includes(lost);
}

async function commitLacks({ checkout }: Project, path: string): Promise<boolean> {
  if (!checkout) return false;
  const tracked = (await import("../../platform/git_index.ts")).trackedFiles(checkout);
  const hasHistory = readHead(checkout).commit !== undefined || Boolean(tracked?.length);
  return hasHistory && tracked?.includes(shortenWithin(checkout.root, path)) !== true;
}

function holdFor(path: string, { kind, what, cure }: RulesProblem): Hold {
  return {
    cause: `rules:${path}:${what.replace(/\d+/g, "")}`,
    message: `The rules file ${path} ${what}. ${cure}.`,
    file: path,
    isCuredInConfig: kind === "missing" || kind === "too large",
  };
}
