import { type Access, confine } from "../platform/confine.ts";
import { exists, makeFolder, readText, realPath, writeAtomically } from "../platform/files.ts";
import { join, resolve } from "../platform/path.ts";
import { env, EXECUTABLE, expandHome, inUserHome, userHome, WORKING_DIRECTORY } from "../platform/system.ts";

/** Where Rouse keeps its own files. */
export interface Home {
  root: string;
  configFile: string;
  state: string;
  backups: string;
}

const IGNORE_FILE = ".gitignore";
const IGNORED = ["/state", "/backups"];

/** `--home`, else `ROUSE_HOME`, else `~/.rouse`. */
export function findHome(flag?: string): Home {
  const chosen = flag || env("ROUSE_HOME");
  const root = chosen ? resolve(WORKING_DIRECTORY, expandHome(chosen)) : inUserHome(".rouse");
  return { root, configFile: join(root, "config.jsonc"), state: join(root, "state"), backups: join(root, "backups") };
}

/** With no home at all, a hook can still serve `--project` and the rail: it gets one that cannot be written. */
export function homeOrNowhere(flag?: string): Home {
  return findHome(flag || env("ROUSE_HOME") || userHome() ? flag : join(EXECUTABLE, "no-home"));
}

/** Where `doctor` keeps its working copy of the state, so that `forget` finds one that was left behind. */
export function scratchFolder(home: Home): string {
  return join(home.state, "scratch");
}

export function logFolder(home: Home): string {
  return join(home.state, "logs");
}

/** What a command line must add to find this home when the environment has been filtered. */
export function homeArguments(home: Home): string[] {
  return userHome() && home.root === inUserHome(".rouse") ? [] : ["--home", home.root];
}

/** What every job keeps. Makes state/ first, since a confined process could not make the folders above it. */
export function ownAccess(home: Home): Access {
  try {
    if (!exists(home.state)) makeFolder(home.state);
    if (!exists(join(home.root, IGNORE_FILE))) keepOutOfGit(home);
  } catch { /* A read-only home: whatever only reads still works. */ }
  return { read: [home.root], write: [home.state] };
}

/** The home may be linked into a dotfiles repository, which must not be offered conversations or copies of keys. */
export function keepOutOfGit({ root }: Home): void {
  try {
    const path = realPath(join(root, IGNORE_FILE)) ?? join(root, IGNORE_FILE);
    const lines = readText(path)?.trimEnd().split(/\r?\n/) ?? [];
    const missing = IGNORED.filter((line) => !lines.includes(line));
    if (missing.length > 0) writeAtomically(path, `${[...lines, ...missing].join("\n")}\n`);
  } catch { /* Where this cannot be written, no state or backup can be either. */ }
}

/** Keeps Rouse's own files and these needs, and gives up all else. */
export function confineCommand(home: Home, ...needs: Access[]): void {
  confine(ownAccess(home), ...needs);
}

export function isSwitchedOff(value: string = env("ROUSE_OFF") ?? ""): boolean {
  return !["", "0", "false"].includes(value);
}
