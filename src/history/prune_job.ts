import { confine } from "../platform/confine.ts";
import { DAY, now } from "../platform/system.ts";
import { eraseOlderThan } from "./erase.ts";
import { ownAccess } from "../state/home.ts";
import type { Job } from "../state/jobs.ts";

export const job: Job = (_, home, config) => {
  if (config.thread.retentionDays === Infinity) return; // The setting is unreadable.
  confine(ownAccess(home));
  eraseOlderThan(home, now() - config.thread.retentionDays * DAY);
};
