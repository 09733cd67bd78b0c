// The environment, the clock and this process.
import { IS_WINDOWS, isWithin, join, shortenWithin } from "./path.ts";

export const OS: string = Deno.build.os;
export const RUNTIME = `Deno ${Deno.version.deno}`;
export const ARGUMENTS: string[] = Deno.args;

// Both are taken at load, because Deno 1 wants read access for them and confinement takes that away.
export const EXECUTABLE: string = Deno.execPath();
export const WORKING_DIRECTORY: string = workingDirectory();

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

function workingDirectory(): string {
  try {
    return Deno.cwd();
  } catch {
    return "/"; // The folder was deleted under us.
  }
}

/** An empty variable counts as unset. */
export function env(name: string): string | undefined {
  return Deno.env.get(name) || undefined;
}

export function now(): number {
  return Date.now();
}

export function randomId(): string {
  return crypto.randomUUID().slice(-12);
}

export function userHome(): string | undefined {
  return IS_WINDOWS ? env("USERPROFILE") ?? env("HOME") : env("HOME");
}

export function inUserHome(...segments: string[]): string {
  const home = userHome();
  if (!home) throw new Error("Cannot find your home folder: set HOME.");
  return join(home, ...segments);
}

/** Expands `~` and `~/…`, and nothing else. */
export function expandHome(path: string): string {
  return /^~($|[\\/])/.test(path) && userHome() ? inUserHome(path.slice(1)) : path;
}

/** A path as people write it, with `~` for the home folder. */
export function tildePath(path: string): string {
  const home = userHome();
  return home && home !== path && isWithin(home, path) ? `~/${shortenWithin(home, path)}` : path;
}

export function exit(code: number): never {
  Deno.exit(code);
}
