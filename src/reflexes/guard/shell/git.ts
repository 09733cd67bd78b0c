// Brings a git command into one form, `git SUBCOMMAND ...` in the folder where it acts, and tracks the branch.
import { looksLikeFile } from "../file_kinds.ts";
import { Options } from "../options.ts";
import { changeFolder, isWithin, unlinked } from "../places.ts";
import type { Invocation } from "../invocation.ts";
import { MAYBE_EMPTY, SOME_NAME, STAR, wordsIn, WORK_FILES } from "../text.ts";
import { readScript, type ShellContext } from "./state.ts";

/** Returns what it would print. */
export function followGit(invocation: Invocation, context: ShellContext): string {
  const { state } = context.shell;
  const global = new Options(invocation.args, "-C -c --git-dir --work-tree --namespace --config-env", "leading");
  for (const folder of global.values("-C", "--work-tree")) {
    invocation.cwd = changeFolder(folder, invocation.cwd);
    state.spend(invocation.cwd.length);
  }
  invocation.args = global.operands;

  const { environment } = state;
  const folder = unlinked(invocation.cwd, environment);
  const checkout = (folder !== environment.cwd && environment.disk?.checkoutAt(folder)) || environment.checkout;
  const isKnown = checkout && isWithin(checkout.root, folder) && !global.has("--git-dir");
  const root = isKnown ? checkout.root : invocation.cwd;
  invocation.branch = state.branches.get(root) ?? (isKnown ? checkout.branch : undefined);

  const [subcommand, ...args] = invocation.args;
  if (subcommand === "submodule" && args.includes("foreach")) {
    const script = new Options(args.slice(args.indexOf("foreach") + 1), "", "leading").operands.join(" ");
    const shell = context.shell.child();
    shell.cwd = changeFolder(`./${SOME_NAME}`, invocation.cwd);
    return readScript("posix", script, { ...context, shell });
  }
  const switched = branchAfter(subcommand, args);
  if (switched) state.branches.set(root, switched);
  return printed(invocation, root);
}

function branchAfter(subcommand: string | undefined, args: string[]): string | undefined {
  const creates = subcommand === "switch" ? "-c -C --create --orphan" : "-b -B --orphan";
  const options = new Options(args, creates);
  const name = options.operands.length === 1 && options.dashesAt !== 0 ? options.operands[0] : undefined;
  if (subcommand === "rebase") return new Options(args, "--onto -x --exec -s -X").operands[1];
  if (subcommand === "branch") return options.has("-m", "-M") ? name : undefined;
  if (subcommand !== "checkout" && subcommand !== "switch") return undefined;
  const isFile = name !== undefined && subcommand === "checkout" && looksLikeFile(name);
  return options.value(...wordsIn(creates)) ?? (name === "-" ? MAYBE_EMPTY : isFile ? undefined : name);
}

function printed({ args, branch = MAYBE_EMPTY }: Invocation, root: string): string {
  const options = new Options(args);
  const [subcommand, first] = options.operands;
  if (options.has("--show-toplevel")) return root;
  if (options.has("--show-current") || (first === "HEAD" && options.has("--abbrev-ref", "--short"))) return branch;
  if (subcommand === "ls-files" && args.every((word) => word === subcommand || word === "-z")) {
    return `./${STAR}${STAR}`;
  }
  if (subcommand === "ls-files" && first !== undefined && /[*.]\w+$/.test(first)) {
    return `./${first.replace("*", STAR)}`;
  }
  if (subcommand === "ls-files") {
    return options.has("-d", "--deleted") ? `./${SOME_NAME}` : `${first ?? "."}/${WORK_FILES}`;
  }
  if (subcommand === "worktree" && first === "list") return `./${WORK_FILES}`;
  return subcommand === "status" || options.has("--name-only") ? `./${WORK_FILES}` : MAYBE_EMPTY;
}
