import { resolve } from "../../platform/path.ts";
import { env, expandHome, inUserHome, WORKING_DIRECTORY } from "../../platform/system.ts";

/** The folder that a variable names, else this one below the user's home. */
export function movableFolder(variable: string, ...inHome: string[]): string {
  const chosen = env(variable);
  return chosen ? resolve(WORKING_DIRECTORY, expandHome(chosen)) : inUserHome(...inHome);
}
