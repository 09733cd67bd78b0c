// Work too heavy for a hook runs in a detached process: `rouse worker JOB ARGS...`.
import { spawnDetached } from "../platform/process.ts";
import type { Config } from "./config.ts";
import type { Home } from "./home.ts";

/** A job confines itself before it touches anything but Rouse's own files. Its errors go to the log. */
export type Job = (args: string[], home: Home, config: Config) => Promise<void> | void;

export const JOBS = {
  fold: () => import("../history/fold_job.ts"),
  prune: () => import("../history/prune_job.ts"),
  heartbeat: () => import("../reflexes/briefing/heartbeat_job.ts"),
  drift: () => import("../reflexes/voice/drift_job.ts"),
} satisfies Record<string, () => Promise<{ job: Job }>>;

/** The caller must have kept `run`. */
export function startJob(home: Home, name: keyof typeof JOBS, ...args: string[]): void {
  spawnDetached(["worker", "--home", home.root, "--", name, ...args]);
}
