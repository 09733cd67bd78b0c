// Losing work in the local repository.
import { Options } from "../options.ts";
import { zoneOf } from "../places.ts";
import { STAR } from "../text.ts";
import type { Rule } from "./rule.ts";

type Tests = Record<string, (options: Options) => boolean>;

const VALUED = "-b -B -e -s -m --exclude --source --message --expire";

/** A test for each subcommand. A clone in a temporary folder holds nothing to lose. */
function git(tests: Tests): Pick<Rule, "programs" | "applies"> {
  return {
    programs: "git",
    applies({ args: [subcommand = "", ...args], cwd }, around) {
      if (!Object.hasOwn(tests, subcommand) || zoneOf(".", cwd, around) === "temporary") return false;
      const options = new Options(args, VALUED);
      return !options.has("-h", "--help", "-n", "--dry-run") && tests[subcommand]!(options);
    },
  };
}

const isForced = (options: Options) => options.has("-f", "--force");
const takesOneSide = (options: Options) => options.has("--ours", "--theirs", "-p", "--patch", "--conflict");

// A lone word is a branch, unless no branch could have that name.
function checksOutFiles(options: Options): boolean {
  const { operands, dashesAt } = options;
  if (dashesAt !== undefined) return operands.length > dashesAt;
  return operands.length > 1 || operands.some((word) => /^[.:/]|\/$|\*/.test(word) || word.includes(STAR));
}

export const GIT_RULES: Rule[] = [
  {
    name: "discard-changes",
    decision: "ask",
    harm: "throws away uncommitted changes, which git cannot bring back",
    instead: "Set them aside with `git stash push`, or move the branch with `git reset --keep origin/main`.",
    ...git({
      "reset": (options) => options.has("--hard"),
      "checkout": (options) => isForced(options) || (checksOutFiles(options) && !takesOneSide(options)),
      "switch": (options) => isForced(options) || options.has("--discard-changes"),
      "restore": (options) =>
        (!options.has("-S", "--staged") || options.has("-W", "--worktree")) && !takesOneSide(options),
      "rm": (options) =>
        isForced(options) && !options.has("--cached") &&
        options.operands.some((path) => [".", "*", STAR].includes(path)),
      "checkout-index": (options) => isForced(options) && !options.has("--prefix"),
      "read-tree": (options) => options.has("--reset") && options.has("-u"),
      "submodule": (options) => options.operands[0] === "deinit" && isForced(options),
      "worktree": (options) => options.operands[0] === "remove" && isForced(options),
    }),
  },
  {
    name: "delete-untracked",
    decision: "ask",
    harm: "deletes files that git has never stored",
    instead: "List them with `git clean -nd`, or set them aside with `git stash push --include-untracked`.",
    ...git({ clean: (options) => isForced(options) && !options.has("-i", "--interactive") }),
  },
  {
    name: "drop-stash",
    decision: "ask",
    harm: "throws away stashed work",
    instead: "Leave it there, or bring it back with `git stash pop`.",
    ...git({ stash: ({ operands }) => operands[0] === "clear" || operands[0] === "drop" }),
  },
  {
    name: "delete-unmerged-branch",
    decision: "ask",
    harm: "deletes a branch even if its commits are nowhere else",
    instead: "Use `git branch -d feature/old`, which refuses when commits would be lost.",
    ...git({
      "branch": (options) =>
        (options.has("-D") || (options.has("-d", "--delete") && isForced(options))) && !options.has("-r"),
      "update-ref": (options) => options.has("-d"),
    }),
  },
  {
    name: "rewrite-history",
    decision: "ask",
    harm: "rewrites the whole history, or erases the record from which lost commits are recovered",
    instead: "Try it in a copy, made with `git clone . /tmp/trial`.",
    ...git({
      "filter-branch": () => true,
      "filter-repo": (options) => !options.has("--analyze", "--version"),
      "reflog": ({ operands }) => operands[0] === "expire" || operands[0] === "delete",
      "gc": (options) => ["now", "all"].includes(options.value("--prune") ?? ""),
    }),
  },
];
