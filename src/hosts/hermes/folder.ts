import { exists, readUtf8 } from "../../platform/files.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { env, inUserHome } from "../../platform/system.ts";
import { movableFolder } from "../shared/folders.ts";

/** Hermes's home, or the profile's folder after `hermes profile use NAME`. */
export function hermesFolder(): string {
  const root = env("HERMES_HOME") || !IS_WINDOWS ? movableFolder("HERMES_HOME", ".hermes") : windowsFolder();
  const name = exists(join(root, "active_profile")) ? readUtf8(join(root, "active_profile"))?.trim() : undefined;
  const profile = name && /^[\w-]+$/.test(name) ? join(root, "profiles", name.toLowerCase()) : root;
  return exists(profile) ? profile : root;
}

function windowsFolder(): string {
  const current = join(env("LOCALAPPDATA") ?? inUserHome("AppData", "Local"), "hermes");
  return exists(current) || !exists(inUserHome(".hermes")) ? current : inUserHome(".hermes");
}

export function configFile(): string {
  return join(hermesFolder(), "config.yaml");
}
