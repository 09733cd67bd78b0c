// The tier files alone: all that a page of tiers needs, and the first half of a wake.
import type { Access } from "../../platform/confine.ts";
import type { Home } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import { loadRegistry, type Registry, registryPlaces } from "./registry.ts";
import { findSources, type Sources } from "./sources.ts";
import { readTiers, type TierFile } from "./tiers.ts";

export interface TierPlan {
  registry: Registry;
  sources: Sources;
  access: Access;
  read(project: Project | undefined): TierFile[];
}

/** `coreOnly` stops at tier 2.6, as after a compaction. */
export async function planTiers(home: Home, names: string[] = [], coreOnly = false): Promise<TierPlan> {
  const registry = await loadRegistry(home);
  const sources = findSources(registry, names);
  const files = sources.files.filter(({ role }) => !coreOnly || role !== "wip");
  return {
    registry,
    sources,
    // Each file is named as well as its folder, because it may be a link to somewhere else.
    access: { read: [...registryPlaces(home), ...sources.folders, ...files.map(({ path }) => path)] },
    read: (project) => readTiers(files, registry.memoryBudget, project),
  };
}
