import { resolve } from "../../platform/path.ts";
import { env, expandHome, inUserHome, WORKING_DIRECTORY } from "../../platform/system.ts";

export function claudeFolder(): string {
  const chosen = env("CLAUDE_CONFIG_DIR");
  return chosen ? resolve(WORKING_DIRECTORY, expandHome(chosen)) : inUserHome(".claude");
}
