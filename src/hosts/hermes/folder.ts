import { join, resolve } from "../../platform/path.ts";
import { env, expandHome, inUserHome, WORKING_DIRECTORY } from "../../platform/system.ts";

export function hermesFolder(): string {
  const chosen = env("HERMES_HOME");
  return chosen ? resolve(WORKING_DIRECTORY, expandHome(chosen)) : inUserHome(".hermes");
}

export function configFile(): string {
  return join(hermesFolder(), "config.yaml");
}
