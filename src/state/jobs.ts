// Work too heavy for a hook runs in a detached process: `rouse worker JOB ARGS...`.
import { spawnDetached } from "../platform/process.ts";
import type { Config } from "./config.ts";
import type { Home } from "./home.ts";

/** A job confines itself before it touches anything but Rouse's own files. Its errors go to the log. */
export type Job = (args: string[], home: Home, config: Config) => Promise<void> | void;

/** commands/worker.ts has the job for each name. */
export type JobName = "fold" | "import" | "prune" | "index" | "heartbeat" | "drift";

let isSuspended = false;

/** For a preview: from here on this process starts no job and none of the user's own commands. */
export function suspendJobs(): void {
  isSuspended = true;
}

export function areJobsSuspended(): boolean {
  return isSuspended;
}

/** The caller must have kept `run`. */
export function startJob(home: Home, name: JobName, ...args: string[]): void {
  if (!isSuspended) spawnDetached(["worker", "--home", home.root, "--", name, ...args]);
}
