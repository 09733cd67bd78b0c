// Which hooks are Rouse's.
import type { Hook } from "../probe.ts";
import { isInstalled, wordsOf } from "./hook_groups.ts";
import { realPath } from "../../platform/files.ts";
import type { JsonObject } from "../../platform/json.ts";
import { basename, isAbsolute } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { EXECUTABLE, expandHome } from "../../platform/system.ts";

export function isResident(entry: JsonObject): boolean {
  return entry.type === "mcp_tool";
}

/** Whether the hook starts Rouse, be it written by `install` or by hand. */
export function callsRouse(hook: Pick<Hook, "entry">): boolean {
  const words = wordsOf(hook.entry);
  return isInstalled(hook.entry) || words.some((word, index) => words[index + 1] === "hook" && namesRouse(word));
}

export function namesRouse(program: string): boolean {
  return /^rouse(?:\.exe)?$/.test(basename(program)) || isThisBinary(program);
}

export function isThisBinary(program: string): boolean {
  const path = /[\\/]/.test(program) ? expandHome(program) : findOnPath(program);
  return path !== undefined && isAbsolute(path) && realPath(path) === realPath(EXECUTABLE);
}
