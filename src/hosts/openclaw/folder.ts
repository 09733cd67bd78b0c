import { join, resolve } from "../../platform/path.ts";
import { env, expandHome, inUserHome, WORKING_DIRECTORY } from "../../platform/system.ts";

/** OpenClaw's state folder. */
export function openclawFolder(): string {
  const profile = env("OPENCLAW_PROFILE");
  const name = profile && profile.toLowerCase() !== "default" ? `.openclaw-${profile}` : ".openclaw";
  return openclawPath(env("OPENCLAW_STATE_DIR") ?? `~/${name}`);
}

export function configFile(): string {
  return openclawPath(env("OPENCLAW_CONFIG_PATH") ?? join(openclawFolder(), "openclaw.json"));
}

/** A path as OpenClaw reads it, to which `~` is `OPENCLAW_HOME` if that is set. */
export function openclawPath(path: string): string {
  if (!/^~($|[\\/])/.test(path)) return resolve(WORKING_DIRECTORY, path);
  const home = env("OPENCLAW_HOME");
  return home ? join(resolve(WORKING_DIRECTORY, expandHome(home)), path.slice(1)) : inUserHome(path.slice(1));
}
