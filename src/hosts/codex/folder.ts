import { resolve } from "../../platform/path.ts";
import { env, expandHome, inUserHome, WORKING_DIRECTORY } from "../../platform/system.ts";

export function codexFolder(): string {
  const chosen = env("CODEX_HOME");
  return chosen ? resolve(WORKING_DIRECTORY, expandHome(chosen)) : inUserHome(".codex");
}
