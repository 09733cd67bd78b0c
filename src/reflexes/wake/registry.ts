// context.json: where the tiers are.
import { isAbsolute } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import type { Home } from "../../state/home.ts";
import { conform, type Leaf, type Misfit } from "../../state/shape.ts";
import { candidatePaths, problemsOf, readUserJson } from "./user_json.ts";

const PATH_FIELDS = [
  "constitution_path",
  "principles_path",
  "identity_path",
  "brand_path",
  "workspace_root",
  "strategy_rel_path",
  "memory_index_path",
  "wip_dir",
  "people_dir",
  "companies_dir",
] as const;

export type PathField = typeof PATH_FIELDS[number];

export interface Registry {
  /** Undefined when there is no such file. */
  path?: string;
  /** Trimmed, with `~` expanded. A blank one is absent. */
  paths: Partial<Record<PathField, string>>;
  memoryBudget: number;
  problems: string[];
}

const DEFAULT_MEMORY_BUDGET = 12_288;

const isPath = (value: unknown): value is string => typeof value === "string" && !value.includes("\0");
const PATH: Leaf = { wanted: "a path in quotes", fits: isPath };
const FIELDS: Record<string, Leaf> = {
  ...Object.fromEntries(PATH_FIELDS.map((field) => [field, PATH])),
  workspace_root: {
    wanted: "an absolute path, or one that starts with ~/",
    fits: (value) => isPath(value) && (value.trim() === "" || isAbsolute(expandHome(value.trim()))),
  },
  memory_index_budget_bytes: {
    wanted: "a number above 0",
    fits: (value) => typeof value === "number" && Number.isFinite(value) && value > 0,
  },
};

export function registryPlaces(home: Home): string[] {
  return candidatePaths(home, "context.json");
}

export async function loadRegistry(home: Home): Promise<Registry> {
  const json = await readUserJson(registryPlaces(home));
  if (!json) return { paths: {}, memoryBudget: DEFAULT_MEMORY_BUDGET, problems: [] };
  const misfits: Misfit[] = [];
  const defaults: Registry["paths"] & { memory_index_budget_bytes?: number } = {};
  const written = conform(json.value, { fields: FIELDS }, defaults, misfits);
  const paths: Registry["paths"] = {};
  for (const field of PATH_FIELDS) {
    const path = written[field]?.trim();
    if (path) paths[field] = expandHome(path);
  }
  const memoryBudget = Math.floor(written.memory_index_budget_bytes ?? DEFAULT_MEMORY_BUDGET);
  return { path: json.path, paths, memoryBudget, problems: await problemsOf(json, misfits) };
}
