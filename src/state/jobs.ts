// Work too heavy for a hook runs in a detached process: `rouse worker JOB ARGS...`.
import { spawnDetached } from "../platform/process.ts";
import type { Config } from "./config.ts";
import type { Home } from "./home.ts";

/** A job confines itself before it touches anything but Rouse's own files. Its errors go to the log. */
export type Job = (args: string[], home: Home, config: Config) => Promise<void> | void;

/** commands/worker.ts has the job for each name. */
export type JobName = "fold" | "prune" | "index" | "heartbeat" | "drift";

/** The caller must have kept `run`. */
export function startJob(home: Home, name: JobName, ...args: string[]): void {
  spawnDetached(["worker", "--home", home.root, "--", name, ...args]);
}
