import { type Access, confine } from "../platform/confine.ts";
import { exists, makeFolder } from "../platform/files.ts";
import { join, resolve } from "../platform/path.ts";
import { env, EXECUTABLE, expandHome, inUserHome, userHome, WORKING_DIRECTORY } from "../platform/system.ts";

/** Where Rouse keeps its own files. */
export interface Home {
  root: string;
  configFile: string;
  state: string;
}

/** `--home`, else `ROUSE_HOME`, else `~/.rouse`. */
export function findHome(flag?: string): Home {
  const chosen = flag || env("ROUSE_HOME");
  const root = chosen ? resolve(WORKING_DIRECTORY, expandHome(chosen)) : inUserHome(".rouse");
  return { root, configFile: join(root, "config.jsonc"), state: join(root, "state") };
}

/** With no home at all, a hook can still serve `--project` and the rail: it gets one that cannot be written. */
export function homeOrNowhere(flag?: string): Home {
  return findHome(flag || env("ROUSE_HOME") || userHome() ? flag : join(EXECUTABLE, "no-home"));
}

/** What a command line must add to find this home when the environment has been filtered. */
export function homeArguments(home: Home): string[] {
  return userHome() && home.root === inUserHome(".rouse") ? [] : ["--home", home.root];
}

/** What every job keeps. Makes state/ first, since a confined process could not make the folders above it. */
export function ownAccess(home: Home): Access {
  try {
    if (!exists(home.state)) makeFolder(home.state);
  } catch { /* A read-only home: whatever only reads still works. */ }
  return { read: [home.root], write: [home.state] };
}

/** Keeps Rouse's own files and these needs, and gives up all else. */
export function confineCommand(home: Home, ...needs: Access[]): void {
  confine(ownAccess(home), ...needs);
}

export function isSwitchedOff(value: string = env("ROUSE_OFF") ?? ""): boolean {
  return !["", "0", "false"].includes(value);
}
