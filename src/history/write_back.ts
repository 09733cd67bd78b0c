import { factsOf } from "../platform/files.ts";
import { now } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import { swallow } from "../state/swallow.ts";
import { tombstonesFolder } from "./tombstones.ts";

/**
 * Runs a step that stores what it has read, and erases that again if `rouse forget` ran meanwhile. The tombstone is
 * written before the files are erased, so either that erasure finds the step's files or this check finds the tombstone.
 */
export async function unlessForgottenMeanwhile<T>(home: Home, step: () => T | Promise<T>): Promise<T> {
  const stamp = () => factsOf(tombstonesFolder(home))?.modified;
  const [startedAt, before] = [now(), stamp()];
  try {
    return await step();
  } finally {
    if (stamp() !== before) {
      await swallow(home, "forget", async () => (await import("./erase.ts")).eraseWrittenBack(home, startedAt));
    }
  }
}
