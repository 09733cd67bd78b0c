// Brings a git command into one form, `git SUBCOMMAND ...` in the folder where it acts, and tracks the branch.
import { Options } from "../options.ts";
import { changeFolder, isWithin, unlinked } from "../places.ts";
import type { Step } from "../step.ts";
import { MAYBE_EMPTY, SOME_NAME } from "../text.ts";
import type { Reading } from "./state.ts";

/** Returns what it would print. */
export function followGit(step: Step, reading: Reading): string {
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
  const options = new Options(args, subcommand === "switch" ? "-c -C --create --orphan" : "-b -B --orphan");
  if (subcommand === "checkout" || subcommand === "switch") {
    const isSwitch = options.operands.length === 1 && options.dashesAt !== 0 &&
      !/^\.|\.[a-z]+$/i.test(options.operands[0]!);
    const branch = options.value("-b", "-B", "-c", "-C", "--create", "--orphan") ?? (isSwitch && options.operands[0]);
    if (branch) reading.branches.set(root, branch === "-" ? MAYBE_EMPTY : branch);
  }
  if (subcommand === "branch" && options.has("-m", "-M") && options.operands.length === 1) {
    reading.branches.set(root, options.operands[0]!);
  }
  if (options.has("--show-toplevel")) return root;
  const namesHead = options.operands[0] === "HEAD" && options.has("--abbrev-ref", "--short");
  if (namesHead || options.has("--show-current")) return step.branch ?? MAYBE_EMPTY;
  return subcommand === "ls-files" || options.has("--name-only") ? `./${SOME_NAME}` : MAYBE_EMPTY;
}
