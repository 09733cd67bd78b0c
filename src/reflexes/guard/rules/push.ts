// Rewriting or deleting what others have pulled.
import { Options } from "../options.ts";
import type { Step } from "../step.ts";
import { fitsPattern, isKnown, MAYBE_EMPTY, STAR } from "../text.ts";
import type { Rule, Surroundings } from "./rule.ts";

interface Update {
  /** A branch's name, or a pattern for many. */
  branch: string;
  kind: "force" | "lease" | "delete";
}

const SHARED =
  /^(?:main|master|trunk|dev|develop|development|stag(?:e|ing)|prod|production|stable|releases?(?:[/-].*)?)$/;
const NEW_BRANCH = "Push to a new branch, as in `git push origin HEAD:rework`, or undo with `git revert HEAD`.";

/** The updates of a push that can lose commits. */
function riskyUpdates({ program, args: [subcommand, ...args], branch: current = MAYBE_EMPTY }: Step): Update[] {
  if (program === "gh") return subcommand === "api" ? deletedThroughApi(args) : [];
  if (subcommand !== "push") return [];
  const options = new Options(args, "-o --push-option --repo --receive-pack --exec");
  if (options.has("-n", "--dry-run", "-h", "--help")) return [];
  const forced = options.has("-f", "--force") ? "force" : options.has("--force-with-lease") ? "lease" : undefined;
  const overall = options.has("-d", "--delete") ? "delete" : forced;
  const named = options.operands.slice(1);
  const implied = options.has("--all", "--branches") ? "*" : options.has("--tags") ? "refs/tags/*" : "HEAD";
  return (named.length ? named : [implied]).flatMap((refspec) => {
    const [source = "", target = source] = refspec.replace(/^\+/, "").replaceAll(STAR, "*").split(":");
    const kind = source === "" && target ? "delete" : refspec.startsWith("+") ? "force" : overall;
    const branch = target === "HEAD" || target === "@" ? current : target.replace(/^(?:refs\/)?heads\//, "") || "*";
    return kind ? [{ branch, kind }] : [];
  });
}

function deletedThroughApi(args: string[]): Update[] {
  const options = new Options(args, "-X --method");
  if (options.value("-X", "--method")?.toUpperCase() !== "DELETE") return [];
  return options.operands.flatMap((path) =>
    path.split("/git/refs/heads/").slice(1).map((branch) => ({ branch, kind: "delete" }))
  );
}

function isProtected(branch: string, { protectedBranches }: Surroundings): boolean {
  return protectedBranches.some((name) => fitsPattern(name, branch) || fitsPattern(branch, name));
}

function pushes(test: (update: Update, around: Surroundings) => boolean): Pick<Rule, "programs" | "applies"> {
  return { programs: "git gh", applies: (step, around) => riskyUpdates(step).some((update) => test(update, around)) };
}

export const PUSH_RULES: Rule[] = [
  {
    name: "force-push-protected",
    decision: "deny",
    harm: "overwrites the history of a protected branch on the remote",
    instead: NEW_BRANCH,
    ...pushes(({ branch, kind }, around) => kind !== "delete" && isProtected(branch, around)),
  },
  {
    name: "delete-protected-branch",
    decision: "deny",
    harm: "deletes a protected branch on the remote",
    instead: "Name the branch that should go, as in `git push origin --delete feature/old`.",
    ...pushes(({ branch, kind }, around) => kind === "delete" && isProtected(branch, around)),
  },
  {
    name: "rewrite-shared-branch",
    decision: "ask",
    harm: "overwrites or deletes what others probably build on, or a branch that the line does not name",
    instead: NEW_BRANCH,
    ...pushes(({ branch }) => SHARED.test(branch) || !isKnown(branch.slice(0, 1)) || branch.includes("*")),
  },
  {
    name: "force-push",
    decision: "ask",
    harm: "overwrites a remote branch, with any commits that others have pushed to it",
    instead: "Use a lease, as in `git push --force-with-lease origin feature/x`.",
    ...pushes(({ kind }) => kind === "force"),
  },
  {
    name: "mirror-push",
    decision: "ask",
    programs: "git",
    harm: "overwrites or deletes every branch of the remote that differs from this clone",
    instead: "Push without deleting, as in `git push --all backup`.",
    applies({ args: [subcommand, ...args] }) {
      const options = new Options(args, "-o");
      return subcommand === "push" && options.has("--mirror", "--prune") && !options.has("-n", "--dry-run");
    },
  },
];
