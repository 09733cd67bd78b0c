// The environment, the clock and this process.
import { IS_WINDOWS, isWithin, join, shortenWithin } from "./path.ts";

export const OS: string = Deno.build.os;
export const RUNTIME = `Deno ${Deno.version.deno}`;
export const ARGUMENTS: string[] = Deno.args;

// Both are taken at load, because Deno 1 wants read access for them and confinement takes that away.
export const EXECUTABLE: string = Deno.execPath();
export const WORKING_DIRECTORY: string = workingDirectory();

export type Variables = Record<string, string | undefined>;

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

/** Runs `step` with these variables set, or unset where undefined, and then puts them back. */
export async function withEnvironment<T>(variables: Variables, step: () => T | Promise<T>): Promise<T> {
  const apply = (values: Variables) => {
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined) Deno.env.delete(name);
      else Deno.env.set(name, value);
    }
  };
  const before = Object.fromEntries(Object.keys(variables).map((name) => [name, Deno.env.get(name)]));
  apply(variables);
  try {
    return await step();
  } finally {
    apply(before);
  }
}

export function now(): number {
  return Date.now();
}

/** About when this process began. */
export function startedAt(): number {
  return Math.floor(Date.now() - performance.now());
}

/** Blocks the whole process. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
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
  return /^~($|[\\/])/.test(path) && userHome() ? inUserHome(...path.slice(2) ? [path.slice(2)] : []) : path;
}

/** A path as people write it, with `~` for the home folder. */
export function tildePath(path: string): string {
  const home = userHome();
  return home && home !== path && isWithin(home, path) ? `~/${shortenWithin(home, path)}` : path;
}

/** Also runs on `exit`, but not when the process is killed. */
export function atExit(cleanUp: () => void): void {
  addEventListener("unload", cleanUp);
}

/** Runs `cleanUp` and exits when the user interrupts this process or its terminal closes. */
export function onInterrupt(cleanUp: () => void): void {
  for (const [signal, number] of [["SIGINT", 2], ["SIGHUP", 1], ["SIGTERM", 15]] as const) {
    if (IS_WINDOWS && signal !== "SIGINT") continue;
    Deno.addSignalListener(signal, () => {
      cleanUp();
      exit(128 + number);
    });
  }
}

export function exit(code: number): never {
  Deno.exit(code);
}
