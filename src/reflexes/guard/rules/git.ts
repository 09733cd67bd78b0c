// Losing work in the local repository.
import { looksLikeFile } from "../file_kinds.ts";
import type { Invocation } from "../invocation.ts";
import { Options } from "../options.ts";
import { locate, zoneOf } from "../places.ts";
import { STAR, WORK_FILES } from "../text.ts";
import { suggest } from "./advice.ts";
import type { Row, Rule, RuleContext } from "./rule.ts";

type OptionsTest = (options: Options, invocation: Invocation, context: RuleContext) => boolean;

const VALUED = "-b -B -c -C -e -s -m --create --orphan --exclude --source --message --expire --pathspec-from-file";

const optionsOf = ({ args }: Invocation) => new Options(args.slice(1), VALUED);

/** A clone in a temporary folder holds nothing to lose. */
function git(subcommands: string, test: OptionsTest = () => true, hint?: RegExp): Row {
  const when = (invocation: Invocation, context: RuleContext) =>
    zoneOf(".", invocation.cwd, context) !== "temporary" && !optionsOf(invocation).has("-h", "-n", "--dry-run") &&
    test(optionsOf(invocation), invocation, context);
  return ["git", subcommands, { when, hint }];
}

const isForced = (options: Options) => options.has("-f", "--force");
const takesOneSide = (options: Options) => options.has("--ours", "--theirs", "-p", "--patch", "--conflict");

const checksOutFiles: OptionsTest = (options, { cwd }, { disk }) => {
  const { operands, dashesAt } = options;
  if (options.has("--pathspec-from-file")) return true;
  if (dashesAt !== undefined) return operands.length > dashesAt;
  if (options.has("-b", "-B", "--orphan", "-t", "--track", "--detach")) return false;
  // Git takes a lone word for a branch if there is one, and else for a path.
  return operands.length > 1 ||
    operands.some((word) =>
      !disk?.hasBranch(word) && (looksLikeFile(word) || word.includes(WORK_FILES) || disk?.exists(locate(word, cwd)))
    );
};

function keepChanges(invocation: Invocation): string {
  const stash = "Set them aside with `git stash push`";
  const [commit] = invocation.args[0] === "reset" ? optionsOf(invocation).operands : [];
  return suggest(`${stash}, or move the branch with`, ["git", "reset", "--keep", commit], `${stash}.`);
}

export const RULES: Rule[] = [
  {
    name: "discard-changes",
    decision: "ask",
    harm: "throws away uncommitted changes, which git cannot bring back",
    instead: keepChanges,
    rows: [
      git("reset", (options) => options.has("--hard"), /--h/),
      git(
        "checkout",
        (options, ...rest) => isForced(options) || (checksOutFiles(options, ...rest) && !takesOneSide(options)),
      ),
      git("switch", (options) => isForced(options) || options.has("--discard-changes")),
      git(
        "restore",
        (options) => (!options.has("-S", "--staged") || options.has("-W", "--worktree")) && !takesOneSide(options),
      ),
      git(
        "rm",
        (options) =>
          isForced(options) && !options.has("--cached") &&
          options.operands.some((path) => [".", "*", STAR].includes(path)),
      ),
      git("checkout-index", (options) => isForced(options) && !options.has("--prefix")),
      git("read-tree", (options) => options.has("--reset") && options.has("-u")),
      git("submodule deinit", isForced),
      git("worktree remove", (options, { cwd }, context) => {
        const paths = options.operands.slice(1);
        return isForced(options) &&
          (paths.length === 0 || paths.some((path) => zoneOf(path, cwd, context) !== "temporary"));
      }),
    ],
  },
  {
    name: "delete-untracked",
    decision: "ask",
    harm: "deletes files that git has never stored",
    instead: "List them with `git clean -nd`, or set them aside with `git stash push --include-untracked`.",
    rows: [git("clean", (options) => isForced(options) && !options.has("-i", "--interactive"))],
  },
  {
    name: "drop-stash",
    decision: "ask",
    harm: "throws away stashed work",
    instead: "Leave it there, or bring it back with `git stash pop`.",
    rows: [git("stash clear|drop")],
  },
  {
    name: "delete-unmerged-branch",
    decision: "ask",
    harm: "deletes a branch even if its commits are nowhere else",
    instead(invocation) {
      const names = optionsOf(invocation).operands.map((name) => name.replace(/^refs\/heads\//, ""));
      const lead = "With -d, git refuses when commits would be lost";
      return suggest(`${lead}:`, ["git", "branch", "-d", ...(names.length ? names : [undefined])], `${lead}.`);
    },
    rows: [
      git(
        "branch",
        (options) => (options.has("-D") || (options.has("-d", "--delete") && isForced(options))) && !options.has("-r"),
        /(?<![a-z0-9])-(?:[^ -]*d|-d)/,
      ),
      git("update-ref", (options) => options.has("-d")),
    ],
  },
  {
    name: "rewrite-history",
    decision: "ask",
    harm: "rewrites the whole history, or erases the record from which lost commits are recovered",
    instead: "Try it in a copy, made with `git clone . /tmp/trial`.",
    rows: [
      git("filter-branch, reflog expire|delete"),
      git("filter-repo", (options) => !options.has("--analyze", "--version")),
      git("gc", (options) => ["now", "all"].includes(options.value("--prune") ?? "")),
    ],
  },
];
