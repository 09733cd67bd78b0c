// Brings a git command into one form, `git SUBCOMMAND ...` in the folder where it acts, and tracks the branch.
import { Options } from "../options.ts";
import { changeFolder, isWithin, unlinked } from "../places.ts";
import type { Step } from "../step.ts";
import { MAYBE_EMPTY, SOME_NAME, STAR, wordsIn } from "../text.ts";
import { type Context, readScript } from "./state.ts";

/** Returns what it would print. */
export function followGit(step: Step, context: Context): string {
  const { reading } = context.shell;
  const global = new Options(step.args, "-C -c --git-dir --work-tree --namespace --config-env", "leading");
  for (const folder of global.values("-C", "--work-tree")) {
    step.cwd = changeFolder(folder, step.cwd);
    reading.spend(step.cwd.length);
  }
  step.args = global.operands;

  const { checkout } = reading.setting;
  const isOurs = checkout && isWithin(checkout.root, unlinked(step.cwd, reading.setting)) && !global.has("--git-dir");
  const root = isOurs ? checkout.root : step.cwd;
  step.branch = reading.branches.get(root) ?? (isOurs ? checkout.branch : undefined);

  const [subcommand, ...args] = step.args;
  if (subcommand === "submodule" && args.includes("foreach")) {
    const script = new Options(args.slice(args.indexOf("foreach") + 1), "", "leading").operands.join(" ");
    const shell = context.shell.child();
    shell.cwd = changeFolder(`./${SOME_NAME}`, step.cwd);
    return readScript("posix", script, { ...context, shell });
  }
  const switched = branchAfter(subcommand, args);
  if (switched) reading.branches.set(root, switched);
  return printed(step, root);
}

function branchAfter(subcommand: string | undefined, args: string[]): string | undefined {
  const creates = subcommand === "switch" ? "-c -C --create --orphan" : "-b -B --orphan";
  const options = new Options(args, creates);
  const name = options.operands.length === 1 && options.dashesAt !== 0 ? options.operands[0] : undefined;
  if (subcommand === "rebase") return new Options(args, "--onto -x --exec -s -X").operands[1];
  if (subcommand === "branch") return options.has("-m", "-M") ? name : undefined;
  if (subcommand !== "checkout" && subcommand !== "switch") return undefined;
  const isFile = /^\.|\.[a-z]+$/i.test(name ?? "");
  return options.value(...wordsIn(creates)) ?? (name === "-" ? MAYBE_EMPTY : isFile ? undefined : name);
}

function printed({ args, branch = MAYBE_EMPTY }: Step, root: string): string {
  const options = new Options(args);
  const [subcommand, first] = options.operands;
  if (options.has("--show-toplevel")) return root;
  if (options.has("--show-current") || (first === "HEAD" && options.has("--abbrev-ref", "--short"))) return branch;
  if (subcommand === "ls-files" && args.every((word) => word === subcommand || word === "-z")) {
    return `./${STAR}${STAR}`;
  }
  return subcommand === "ls-files" || options.has("--name-only") ? `./${SOME_NAME}` : MAYBE_EMPTY;
}
