// Deleting, overwriting and opening up files.
import { Options } from "../options.ts";
import { isDisposable, isLog, isSweep, isVitalFile, locate, type Zone, zoneOf } from "../places.ts";
import type { Step } from "../step.ts";
import { SOME_NAME, STAR } from "../text.ts";
import type { Rule, Surroundings } from "./rule.ts";

const DELETERS = "rm grm rimraf unlink shred";
const VAST: Zone[] = ["root", "home", "system", "above-project"];
const NAME_IT = "Name only what should go, as in `rm -rf ./build`.";

function deleted({ program, args }: Step): { trees: string[]; files: string[] } {
  const options = new Options(args, program === "shred" ? "-n -s" : "");
  const recursive = program === "rimraf" || options.has("-r", "-R", "--recursive");
  const paths = options.has("--help", "--version") ? [] : options.operands.filter(Boolean);
  const isTree = (path: string) => recursive || path.endsWith(STAR + STAR);
  return { trees: paths.filter(isTree), files: paths.filter((path) => !isTree(path)) };
}

function deletesTree(...zones: Zone[]): Pick<Rule, "programs" | "applies"> {
  return {
    programs: DELETERS,
    applies: (step, around) => deleted(step).trees.some((path) => zones.includes(zoneOf(path, step.cwd, around))),
  };
}

function deletesValuedFiles(step: Step, around: Surroundings): boolean {
  return deleted(step).files.some((path) => {
    const zone = zoneOf(path, step.cwd, around);
    if (isSweep(path)) return !isDisposable(zone);
    const isMany = path.includes(STAR) || path.includes(SOME_NAME);
    return (isMany && zone === "outside") || isVitalFile(path, step.cwd, around);
  });
}

function mirrorsOver({ args, cwd }: Step, around: Surroundings): boolean {
  const options = new Options(args, "-e -f --exclude --include --filter --exclude-from --rsh");
  const target = options.operands.at(-1) ?? "";
  if (!args.some((word) => word.startsWith("--del")) || options.has("-n", "--dry-run")) return false;
  const remote = /^[^/]{2,}?:(.*)$/s.exec(target)?.[1];
  if (remote === undefined) return !isDisposable(zoneOf(target, cwd, around));
  return remote.startsWith("~") || zoneOf(remote, "/", {}) !== "temporary";
}

function changesAccess({ program, args, cwd }: Step, around: Surroundings): boolean {
  const options = new Options(args);
  const opensUp = program === "chmod" && options.operands.some((word) => /^(?:0?777|0?000|a[+=]rwx)$/.test(word));
  const recursive = options.has("-R", "--recursive");
  // The first operand is the mode or the owner, unless the mode looks like an option, as -x does.
  return options.operands.slice(options.operands.length > 1 ? 1 : 0).some((path) => {
    const zone = zoneOf(path, cwd, around);
    if (opensUp && (isVitalFile(path, cwd, around) || VAST.includes(zone))) return true;
    const isSystem = isVitalFile(path, cwd, around) && !locate(path, cwd).startsWith(`${around.home}/`);
    return recursive && (VAST.includes(zone) || isSystem || (opensUp && !isDisposable(zone)));
  });
}

function overwritten({ program, args, writes }: Step): string[] {
  if (program === "truncate") return new Options(args, "-s -r --size").operands;
  if (program === "dd") return args.filter((word) => word.startsWith("of=")).map((word) => word.slice(3));
  if (program === "cp" && args.includes("/dev/null")) return args.slice(-1);
  return writes.filter(({ appends }) => !appends).map(({ path }) => path);
}

export const FILE_RULES: Rule[] = [
  {
    name: "delete-root",
    decision: "deny",
    harm: "deletes everything on the disk",
    instead: `Look for a stray space or an empty variable. ${NAME_IT}`,
    ...deletesTree("root"),
  },
  {
    name: "delete-home",
    decision: "deny",
    harm: "deletes the home folder",
    instead: `Look for a stray space, ~ or $HOME. ${NAME_IT}`,
    ...deletesTree("home"),
  },
  {
    name: "delete-system",
    decision: "deny",
    harm: "deletes a system folder, or a user's home",
    instead: `Remove software with its package manager. ${NAME_IT}`,
    ...deletesTree("system"),
  },
  {
    name: "delete-above-project",
    decision: "deny",
    harm: "deletes a folder that holds the project",
    instead: NAME_IT,
    ...deletesTree("above-project"),
  },
  {
    name: "delete-project",
    decision: "ask",
    harm: "deletes the whole project, or its git history",
    instead: NAME_IT,
    ...deletesTree("project", "history"),
  },
  {
    name: "delete-outside",
    decision: "ask",
    harm: "deletes outside the project",
    instead: "Move it aside, so that it can be brought back, as in `mv ../old ../old.bak`.",
    ...deletesTree("outside"),
  },
  {
    name: "delete-unknown",
    decision: "ask",
    harm: "deletes a path that depends on a value which may be empty or wrong",
    instead: 'Write the path out, or make an empty value an error, as in `rm -rf "${DIR:?}/build"`.',
    ...deletesTree("uncertain"),
  },
  {
    name: "delete-files",
    decision: "ask",
    programs: DELETERS,
    harm: "deletes a key, a settings file, or many files at once from a folder that matters",
    instead: "Name each file, or move it aside, as in `mv ~/.npmrc ~/.npmrc.bak`.",
    applies: deletesValuedFiles,
  },
  {
    name: "sync-delete",
    decision: "ask",
    programs: "rsync",
    harm: "deletes whatever the source lacks from a folder that is not a part of the project",
    instead: "See what would go with `rsync -av --delete --dry-run dist/ ../site/`, or leave out --delete.",
    applies: mirrorsOver,
  },
  {
    name: "move-away",
    decision: "ask",
    programs: "mv",
    harm: "moves home or a system folder away, or moves files into /dev/null",
    instead: "Copy it, as in `cp -a ~/notes /tmp/notes`.",
    applies({ args, cwd }, around) {
      const options = new Options(args, "-t --target-directory");
      const sources = options.has("-t", "--target-directory") ? options.operands : options.operands.slice(0, -1);
      return args.at(-1) === "/dev/null" || sources.some((path) => VAST.includes(zoneOf(path, cwd, around)));
    },
  },
  {
    name: "overwrite-settings",
    decision: "ask",
    harm: "replaces all that a key, a start-up file or a system file holds",
    instead: "Append to it, as in `echo 'alias g=git' >> ~/.bashrc`, or edit it.",
    applies: (step, around) =>
      overwritten(step).some((path) =>
        !isLog(path) && isVitalFile(path, step.cwd, around) &&
        // Devices, kernel switches and drop-in files are there to be written.
        !/^\/(?:dev|proc|sys|var|usr\/(?:local|share))\/|\.d\/|^\/etc\/[^/]+\/[^/]+\//.test(locate(path, step.cwd))
      ),
  },
  {
    name: "change-permissions",
    decision: "ask",
    programs: "chmod chown chgrp",
    harm: "replaces the owners or permissions of a whole tree or a vital file for good",
    instead: "Change only what needs it, as in `chmod u+x scripts/build`.",
    applies: changesAccess,
  },
];
