// Deleting files and folders.
import { isEnvFile, isReplaceable, isSourceSweep } from "../file_kinds.ts";
import type { Invocation } from "../invocation.ts";
import { Options } from "../options.ts";
import { isDisposable, isInHome, isSweep, isVitalFile, locate, type Zone, zoneOf } from "../places.ts";
import { SOME_NAME, STAR } from "../text.ts";
import { suggest } from "./advice.ts";
import { earlierThan } from "./earlier.ts";
import type { Row, Rule, RuleContext } from "./rule.ts";

type PathTest = (path: string, invocation: Invocation, context: RuleContext, isTree: boolean) => boolean;

const DELETERS = "rm grm rimraf unlink shred";
const NAME_IT = "Name only what should go.";
/** Links that switch a site or a service on. What they point to stays. */
const ENABLING_LINK = /^\/(?:usr\/local\/)?etc\/.*(?:-enabled|\.wants)\/[^/]+$/;

function firstDeleted(test: PathTest, invocation: Invocation, context: RuleContext): string | undefined {
  const { program, args } = invocation;
  const options = new Options(args, program === "shred" ? "-n -s" : "");
  if (options.has("--help", "--version")) return undefined;
  const recursive = program === "rimraf" || options.has("-r", "-R", "--recursive");
  return options.operands.find((path) =>
    path && test(path, invocation, context, recursive || path.endsWith(STAR + STAR))
  );
}

function deletes(test: PathTest): Row[] {
  return [[DELETERS, "", { when: (invocation, context) => firstDeleted(test, invocation, context) !== undefined }]];
}

function deletesWithAdvice(test: PathTest): Pick<Rule, "rows" | "instead"> {
  return {
    rows: deletes(test),
    instead(invocation, context) {
      const path = firstDeleted(test, invocation, context)?.replace(/(?<=.)\/+$/, "");
      const words = ["mv", /(?:^|\/)\.{0,2}$|^-/.test(path ?? "") ? undefined : path, `${path}.bak`];
      return suggest("To be able to bring it back, move it aside with", words, NAME_IT);
    },
  };
}

function treeIn(...zones: Zone[]): PathTest {
  return (path, { cwd }, context, isTree) => isTree && zones.includes(zoneOf(path, cwd, context));
}

const isTreeOutside: PathTest = (path, invocation, context, isTree) => {
  const located = locate(path, invocation.cwd);
  return treeIn("outside")(path, invocation, context, isTree) && !isReplaceable(located, context.home) &&
    !ENABLING_LINK.test(located);
};

const isValuedFile: PathTest = (path, invocation, context, isTree) => {
  const { cwd } = invocation;
  if (isTree) return false;
  const [zone, located] = [zoneOf(path, cwd, context), locate(path, cwd)];
  if (ENABLING_LINK.test(located) || (zone === "outside" && isReplaceable(located, context.home))) {
    return false;
  }
  if (isSweep(path)) return !isDisposable(zone);
  if (isVitalFile(path, cwd, context)) return true;
  if (zone !== "outside") return false;
  if (path.includes(STAR) || path.includes(SOME_NAME)) return true;
  if (/\/backups?\//i.test(located)) return true;
  return isInHome(located, context) && !/^\/(?:te?mp|scratch)\//i.test(located.slice(context.home?.length)) &&
    !wasMadeByLine(located, invocation, context);
};

const isRealEnvFile: PathTest = (path, invocation, context) =>
  isEnvFile(path) && zoneOf(path, invocation.cwd, context) !== "temporary" &&
  !isReplaceable(locate(path, invocation.cwd), context.home, context.project) &&
  !wasMadeByLine(locate(path, invocation.cwd), invocation, context);

const isWork: PathTest = (path, { cwd }, context) =>
  zoneOf(path, cwd, context) !== "temporary" && isSourceSweep(locate(path, cwd), context.project);

function wasMadeByLine(located: string, invocation: Invocation, context: RuleContext): boolean {
  return earlierThan(invocation, context).some(({ program, args, writes, cwd }) =>
    writes.some(({ path, appends }) => !appends && locate(path, cwd) === located) ||
    (program === "cp" && args.length === 2 && locate(args[1]!, cwd) === located) ||
    args.some((word, index) =>
      program === "curl" && /^-\w*o$/.test(args[index - 1] ?? "") && locate(word, cwd) === located
    )
  );
}

export const RULES: Rule[] = [
  {
    name: "delete-root",
    decision: "deny",
    harm: "deletes everything on the disk",
    instead: `Look for a stray space or an empty variable. ${NAME_IT}`,
    rows: deletes(treeIn("root")),
  },
  {
    name: "delete-home",
    decision: "deny",
    harm: "deletes the home folder",
    instead: `Look for a stray space, ~ or $HOME. ${NAME_IT}`,
    rows: deletes(treeIn("home")),
  },
  {
    name: "delete-system",
    decision: "deny",
    harm: "deletes a system folder, or a user's home",
    instead: `Remove software with its package manager. ${NAME_IT}`,
    rows: deletes(treeIn("system")),
  },
  {
    name: "delete-above-project",
    decision: "deny",
    harm: "deletes a folder that holds the project",
    instead: NAME_IT,
    rows: deletes(treeIn("above-project")),
  },
  {
    name: "delete-project",
    decision: "ask",
    harm: "deletes the whole project, or its git history",
    instead: NAME_IT,
    rows: deletes(treeIn("project", "history")),
  },
  {
    name: "delete-outside",
    decision: "ask",
    harm: "deletes outside the project",
    ...deletesWithAdvice(isTreeOutside),
  },
  {
    name: "delete-unknown",
    decision: "ask",
    harm: "deletes a path that depends on a value which may be empty or wrong",
    instead: "Write the path out, or make an empty value an error by writing the variable as ${NAME:?}.",
    rows: deletes(treeIn("uncertain")),
  },
  {
    name: "delete-files",
    decision: "ask",
    harm: "deletes a file outside the project, or many files at once from a folder that matters",
    ...deletesWithAdvice(isValuedFile),
  },
  {
    name: "delete-env-file",
    decision: "ask",
    harm: "deletes an environment file, whose values git does not keep",
    ...deletesWithAdvice(isRealEnvFile),
  },
  {
    name: "delete-work",
    decision: "ask",
    harm: "deletes source files, untracked files or worktrees in bulk",
    instead: "List them first, and name each one that should go.",
    rows: deletes(isWork),
  },
];
