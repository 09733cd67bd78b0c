import type { Event } from "../../core/event.ts";
import type { Scene } from "../../core/reflex.ts";
import { factsOf } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { MINUTE, now } from "../../platform/system.ts";
import { isSearchOn } from "../../state/config.ts";
import type { Home } from "../../state/home.ts";

const INTERVAL = 5 * MINUTE;

/** It goes with the index, so that one which has been erased is soon rebuilt. */
export function startedFile({ state }: Home): string {
  return join(state, "index", "search", "started.json");
}

/** At an end if anything is new, since the next conversation may meet an error that this one fixed. Else now and then. */
export function isIndexingDue({ kind }: Event, { project, call, home, config }: Scene): boolean {
  if (!project || call.agent || !isSearchOn(config)) return false;
  const startedAt = factsOf(startedFile(home))?.modified ?? 0;
  if (Math.abs(now() - startedAt) > INTERVAL) return true;
  return kind === "end" &&
    (call.entries !== undefined || (factsOf(call.transcript ?? "")?.modified ?? Infinity) >= startedAt);
}
