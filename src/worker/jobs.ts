// Work too heavy for a hook runs in a detached process: `rouse worker JOB ARGS...`.
import { spawnDetached } from "../platform/process.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";

/** A job confines itself before it touches anything but Rouse's own files. Its errors go to the log. */
export type Job = (args: string[], home: Home, config: Config) => Promise<void> | void;

export const JOBS = {
  fold: () => import("./fold_job.ts"),
  prune: () => import("./prune_job.ts"),
  heartbeat: () => import("../briefing/heartbeat_job.ts"),
  drift: () => import("../voice/drift_job.ts"),
} satisfies Record<string, () => Promise<{ job: Job }>>;

/** The caller must have kept `run`. */
export function startJob(home: Home, name: keyof typeof JOBS, ...args: string[]): void {
  spawnDetached(["worker", "--home", home.root, "--", name, ...args]);
}
