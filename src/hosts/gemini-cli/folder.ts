import { resolve } from "../../platform/path.ts";
import { env, inUserHome, WORKING_DIRECTORY } from "../../platform/system.ts";

export function geminiFolder(): string {
  const home = env("GEMINI_CLI_HOME");
  return home ? resolve(WORKING_DIRECTORY, home, ".gemini") : inUserHome(".gemini");
}
