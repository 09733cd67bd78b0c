// Rewriting or deleting what others have pulled.
import { Options } from "../options.ts";
import type { Invocation } from "../invocation.ts";
import { fitsPattern, isKnown, MAYBE_EMPTY, STAR } from "../text.ts";
import { suggest } from "./advice.ts";
import type { Row, Rule, RuleContext } from "./rule.ts";

interface RefUpdate {
  /** A branch's name, or a pattern for many. */
  branch: string;
  kind: "force" | "lease" | "delete";
}

const SHARED =
  /^(?:main|master|trunk|dev|develop|development|stag(?:e|ing)|prod|production|stable|releases?(?:[/-].*)?)$/;
const PUSH_VALUED = "-o --push-option --repo --receive-pack --exec";
const RISKY_PUSH = /[+:]|(?<![a-z0-9])-(?:[^ -]*[fd]|-[fdmp])/;

/** The updates of a push that can lose commits. */
function riskyUpdates(
  { program, args: [subcommand, ...args], branch: current = MAYBE_EMPTY }: Invocation,
): RefUpdate[] {
  if (program === "gh") return subcommand === "api" ? deletedThroughApi(args) : [];
  if (subcommand !== "push") return [];
  const options = new Options(args, PUSH_VALUED);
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

function deletedThroughApi(args: string[]): RefUpdate[] {
  const options = new Options(args, "-X --method");
  if (options.value("-X", "--method")?.toUpperCase() !== "DELETE") return [];
  return options.operands.flatMap((path) =>
    path.split("/git/refs/heads/").slice(1).map((branch) => ({ branch, kind: "delete" }))
  );
}

function isProtected(branch: string, { protectedBranches }: RuleContext): boolean {
  return protectedBranches.some((name) => fitsPattern(name, branch) || fitsPattern(branch, name));
}

function pushes(test: (update: RefUpdate, context: RuleContext) => boolean): Row[] {
  const when = (invocation: Invocation, context: RuleContext) =>
    riskyUpdates(invocation).some((update) => test(update, context));
  return [["git", "push", { when, hint: RISKY_PUSH }], ["gh", "api", { when, hint: /delete/ }]];
}

function remoteOf({ program, args }: Invocation): string | undefined {
  return program === "git" ? new Options(args.slice(1), PUSH_VALUED).operands[0] ?? "origin" : undefined;
}

function toNewBranch(invocation: Invocation): string {
  const [{ branch, kind } = { branch: "*" }] = riskyUpdates(invocation);
  if (kind === "delete") return "Leave that to the user.";
  const name = branch.includes("*") ? undefined : `HEAD:rework/${branch}`;
  return suggest("Push to a new branch with", ["git", "push", remoteOf(invocation), name], "Push to a new branch.");
}

function withLease(invocation: Invocation): string {
  const refspecs = new Options(invocation.args.slice(1), PUSH_VALUED).operands.slice(1).map((word) =>
    word.replace(/^\+/, "")
  );
  const words = ["git", "push", "--force-with-lease", remoteOf(invocation), ...refspecs];
  return suggest(
    "Use a lease, which refuses to lose those:",
    words,
    "Use --force-with-lease, which refuses to lose those.",
  );
}

export const RULES: Rule[] = [
  {
    name: "force-push-protected",
    decision: "deny",
    harm: "overwrites the history of a protected branch on the remote",
    instead: toNewBranch,
    rows: pushes(({ branch, kind }, context) => kind !== "delete" && isProtected(branch, context)),
  },
  {
    name: "delete-protected-branch",
    decision: "deny",
    harm: "deletes a protected branch on the remote",
    instead: "Check the name of the branch that should go.",
    rows: pushes(({ branch, kind }, context) => kind === "delete" && isProtected(branch, context)),
  },
  {
    name: "rewrite-shared-branch",
    decision: "ask",
    harm: "overwrites or deletes what others probably build on, or a branch that the line does not name",
    instead: toNewBranch,
    rows: pushes(({ branch }) => SHARED.test(branch) || !isKnown(branch.slice(0, 1)) || branch.includes("*")),
  },
  {
    name: "force-push",
    decision: "ask",
    harm: "overwrites a remote branch, with any commits that others have pushed to it",
    instead: withLease,
    rows: pushes(({ kind }) => kind === "force"),
  },
  {
    name: "mirror-push",
    decision: "ask",
    harm: "overwrites or deletes every branch of the remote that differs from this clone",
    instead: "Push without deleting, with --all.",
    rows: [["git", "push", {
      dryRun: "--dry-run -n",
      when: ({ args }) => new Options(args, "-o").has("--mirror", "--prune"),
      hint: RISKY_PUSH,
    }]],
  },
];
