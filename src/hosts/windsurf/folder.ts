import { IS_WINDOWS, join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import { movableFolder } from "../shared/folders.ts";

/** Devin is the default agent. */
export function devinFolder(): string {
  return join(IS_WINDOWS ? movableFolder("APPDATA", "AppData", "Roaming") : inUserHome(".config"), "devin");
}

/** Cascade is the older agent. */
export function cascadeFolder(): string {
  return inUserHome(".codeium", "windsurf");
}
