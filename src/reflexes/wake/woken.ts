import type { Scene } from "../../core/reflex.ts";

export const WOKEN_MARK = "woken";

export interface Woken {
  /** Fingerprints of the tier files that this context holds. */
  inContext?: string[];
  /** Set while a hold keeps the tiers back: the names to load them with once it lifts. */
  owed?: string[];
}

export function wakesOnStart({ config, project }: Pick<Scene, "config" | "project">): boolean {
  return project?.entry.wake?.onStart ?? config.wake.onStart;
}
