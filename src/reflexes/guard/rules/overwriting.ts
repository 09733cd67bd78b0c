// Replacing what a file holds, moving it away, and changing who may use it.
import { isCopy, isEnvFile, isTemplate } from "../file_kinds.ts";
import type { Invocation } from "../invocation.ts";
import { Options } from "../options.ts";
import { isDisposable, isInHome, isLog, isVitalFile, locate, type Zone, zoneOf } from "../places.ts";
import { suggest } from "./advice.ts";
import { earlierThan } from "./earlier.ts";
import { FILE_WRITE, type Rule, type RuleContext } from "./rule.ts";

const VAST: Zone[] = ["root", "home", "system", "above-project"];
/** Devices, kernel switches and drop-in files are there to be written. */
const DROP_IN = /^\/(?:dev|proc|sys|var|usr\/(?:local|share))\/|\.d\/|^\/etc\/[^/]+\/[^/]+\/|\.pub$/;
const PROGRAM_SETTINGS = /\/\.config\/.{0,200}(?:\.(?:toml|jsonc?|ya?ml|conf|ini)|\/config)$/;
/** A path that leaves the current folder, or names a hidden file or a key. */
const MAY_BE_SETTINGS = /[~$]|\.env|(?<![\w.:/-])(?:\/(?!tmp\/)|\.[\w.])|\/\.|\b(?:cd|pushd|[a-z]:|id_|config\b)/;
/** With these ssh-keygen makes no new key. */
const KEYGEN_MODES = "-A -B -c -e -F -H -i -k -L -l -M -p -Q -R -r -s -Y -y".split(" ");

function overwritten({ program, args, writes, input }: Invocation, { home }: RuleContext): string[] {
  if (writes.length) return writes.filter(({ appends }) => !appends).map(({ path }) => path);
  if (program === "truncate") return new Options(args, "-s -r --size").operands;
  if (program === "dd") return args.filter((word) => word.startsWith("of=")).map((word) => word.slice(3));
  if (program === "curl") return new Options(args, "-o --output -H -X -d -u").values("-o", "--output");
  if (program === "openssl") return args.filter((_, index) => /^-(?:key)?out$/.test(args[index - 1] ?? ""));
  if (program === "scp") return args.slice(-1).filter((path) => !path.includes(":"));
  if (program === "wget") return new Options(args, "-O").values("-O", "--output-document");
  if (program !== "ssh-keygen") return copiedOver(program, args);
  const options = new Options(args, "-a -b -C -f -m -N -O -P -t");
  const path = options.value("-f") ?? `${home}/.ssh/id_${options.value("-t") ?? "ed25519"}`;
  // It asks before it overwrites, so a key with a name of its own is safe unless the line supplies the answer.
  return !options.has(...KEYGEN_MODES) && (input !== "" || /\bid_(?:rsa|dsa|ecdsa|ed25519)$/.test(path)) ? [path] : [];
}

function copiedOver(program: string, args: string[]): string[] {
  const options = new Options(args, `-t -S --target-directory --suffix ${program === "install" ? "-m -o -g" : ""}`);
  if (options.has("-n", "--no-clobber", "-i", "--interactive", "-b", "--backup", "--help")) return [];
  if ((program === "ln" && !options.has("-f", "--force")) || (program === "install" && options.has("-d"))) return [];
  const folder = options.value("-t", "--target-directory");
  const sources = folder ? options.operands : options.operands.slice(0, -1);
  const target = folder ?? options.operands.at(-1) ?? "";
  const inFolder = sources.map((path) => `${target}/${path.split("/").findLast(Boolean)}`);
  if (folder || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(target)) return inFolder;
  if (sources.length === 0) return [];
  return isCopy(target) || isEnvFile(target) ? [target] : [target, ...inFolder];
}

function firstLost(invocation: Invocation, context: RuleContext): string | undefined {
  const { program, args, cwd, writes } = invocation;
  return overwritten(invocation, context).find((path) => {
    if (isLog(path) || isCopy(path)) return false;
    const located = locate(path, cwd);
    if (isEnvFile(path)) {
      // Making the first one, from scratch, a template or another checkout's, is how every project is set up.
      const hasNamesake = args.slice(0, -1).some((word) => word.split("/").at(-1) === path.split("/").at(-1));
      const isSetUp = writes.length > 0 || args.some(isTemplate) || hasNamesake || program === "ln";
      if (zoneOf(path, cwd, context) === "temporary" || (isSetUp && !context.disk?.exists(located))) return false;
    } else if (!isVitalFile(path, cwd, context) || DROP_IN.test(located)) {
      // A redirection is also the usual way to write a new program's first settings.
      if (writes.length > 0 || !isInHome(located, context) || !PROGRAM_SETTINGS.test(located)) return false;
      if (zoneOf(path, cwd, context) !== "outside") return false;
    }
    return !wasLookedAfter(located, invocation, context);
  });
}

function overwrites(invocation: Invocation, context: RuleContext): boolean {
  return firstLost(invocation, context) !== undefined;
}

/** The line has made a copy of the file, tested that it is missing, or is putting an edited version in its place. */
function wasLookedAfter(located: string, invocation: Invocation, context: RuleContext): boolean {
  const readers = invocation.program === "mv" ? /^(?:cp|mv|test|\[|jq|yq|sed|awk|grep)$/ : /^(?:cp|mv|test|\[)$/;
  return earlierThan(invocation, context).some(({ program, args, cwd }) =>
    readers.test(program) &&
    (program === "cp" || program === "mv" ? args.slice(0, -1) : args).some((word) => locate(word, cwd) === located) &&
    // Only the test for a missing environment file is a guard; elsewhere a test may well lead to the overwriting.
    (!/^(?:test|\[)$/.test(program) || isEnvFile(located))
  );
}

function movesAway({ args, cwd }: Invocation, context: RuleContext): boolean {
  const options = new Options(args, "-t --target-directory");
  const sources = options.has("-t", "--target-directory") ? options.operands : options.operands.slice(0, -1);
  return args.at(-1) === "/dev/null" || sources.some((path) => VAST.includes(zoneOf(path, cwd, context)));
}

function changesAccess({ program, args, cwd }: Invocation, context: RuleContext): boolean {
  const options = new Options(args);
  const opensUp = program === "chmod" && options.operands.some((word) => /^(?:0?777|0?000|a[+=]rwx)$/.test(word));
  const recursive = options.has("-R", "--recursive");
  // The first operand is the mode or the owner, unless the mode looks like an option, as -x does.
  return options.operands.slice(options.operands.length > 1 ? 1 : 0).some((path) => {
    const [zone, located] = [zoneOf(path, cwd, context), locate(path, cwd)];
    const isVital = isVitalFile(path, cwd, context);
    if (opensUp && (isVital || VAST.includes(zone))) return true;
    const isSystem = isVital && !isInHome(located, context) && !isServiceFolder(located, options.operands[0]!);
    return recursive && (VAST.includes(zone) || isSystem || (opensUp && !isDisposable(zone)));
  });
}

/** Giving a service its own folder is a part of setting it up. */
function isServiceFolder(located: string, owner: string): boolean {
  const [, parent, name = ""] =
    /^\/(etc|var\/(?:log|lib|opt|spool|backups)|usr\/(?:local\/\w+|share))\/([^/]+)/.exec(located) ?? [];
  const user = owner.split(/[:.]/)[0]!;
  if (!parent || /^(?:dpkg|apt|rpm|pacman|systemd|docker|containerd|sudo|ssh|ssl|pam|journal|cron)/.test(name)) {
    return false;
  }
  const isNamesake = user.length > 2 && (name.startsWith(user) || user.startsWith(name));
  return isNamesake || (parent !== "etc" && !/^(?:postgres|mysql|mongo)/.test(name));
}

export const RULES: Rule[] = [
  {
    name: "move-away",
    decision: "ask",
    harm: "moves home or a system folder away, or moves files into /dev/null",
    instead: "Copy it with cp -a.",
    rows: [["mv", "", { when: movesAway }]],
  },
  {
    name: "overwrite-settings",
    decision: "ask",
    harm: "replaces all that a key, a settings file or a system file holds",
    instead(invocation, context) {
      const path = firstLost(invocation, context);
      const otherwise = "Edit it or append to it, or keep a copy first.";
      return suggest("Edit it or append to it, or keep a copy earlier in the same line with", [
        "cp",
        path,
        `${path}.bak`,
      ], otherwise);
    },
    rows: [
      [`${FILE_WRITE} truncate dd mv ssh-keygen`, "", { when: overwrites }],
      ["cp ln scp openssl", "", { when: overwrites, hint: MAY_BE_SETTINGS }],
      ["install", "", {
        flags: "-m --mode",
        when: overwrites,
        hint: / -\w*m|--mode/,
      }],
      ["curl wget", "", {
        when: overwrites,
        hint: /-\w*o(?! *\/dev\/null| *\/tmp\/\w)/,
      }],
    ],
  },
  {
    name: "change-permissions",
    decision: "ask",
    harm: "replaces the owners or permissions of a whole tree or a vital file for good",
    instead: "Change only the files that need it, and only as far as they need.",
    rows: [["chmod chown chgrp", "", { when: changesAccess }]],
  },
];
