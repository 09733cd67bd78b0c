// Which files the tiers are. This looks only at names, so that the process can then be confined to those files.
import { whyUnreadable } from "../../platform/document.ts";
import { exists, factsOf, listFolder, realPath } from "../../platform/files.ts";
import { dirname, isAbsolute, join, resolve } from "../../platform/path.ts";
import { env, expandHome, inUserHome, userHome } from "../../platform/system.ts";
import { matchNames, TEXT_FILE } from "./names.ts";
import type { PathField, Registry } from "./registry.ts";

export const ROLES = {
  constitution: { tier: "1", title: "Constitution" },
  identity: { tier: "1", title: "Identity" },
  brand: { tier: "1", title: "Brand" },
  handoff: { tier: "2", title: "Root handoff" },
  strategy: { tier: "2", title: "Strategy" },
  manifest: { tier: "2", title: "Workspace manifest" },
  memory: { tier: "2.6", title: "Memory index" },
  wip: { tier: "3", title: "Per-WIP handoff" },
  named: { tier: "4", title: "Named in the waking phrase" },
} as const;

export type Role = keyof typeof ROLES;

export interface TierSource {
  role: Role;
  path: string;
  /** One of the places where the memory index may be: no fault if it is not. */
  fallback?: boolean;
}

export interface Sources {
  /** In the order of the tiers. */
  files: TierSource[];
  /** The folders in which tiers 3 and 4 are looked for. */
  folders: string[];
  /** The configured ones among them that are not there. */
  missingFolders: string[];
  unmatched: string[];
  problems: string[];
}

const HANDOFF = "NEXT_SESSION_HANDOFF.md";

export function findSources(registry: Registry, names: string[]): Sources {
  const { paths } = registry;
  const root = paths.workspace_root;
  const problems: string[] = [];
  const inWorkspace = (field: PathField): string | undefined => {
    const path = paths[field];
    if (path && (root || isAbsolute(path))) return resolve(root ?? path, path);
    if (path) problems.push(`${registry.path}: "${field}" is relative, so it needs a "workspace_root"`);
  };
  const list = (folder: string | undefined): string[] => {
    try {
      if (!folder) return [];
      return listFolder(folder).filter((name) => !name.startsWith(".")).map((name) => join(folder, name));
    } catch (error) {
      problems.push(`${folder}: ${whyUnreadable(error)}`);
      return [];
    }
  };

  const fixed = [
    ...tierOne(registry),
    ...sourcesOf("handoff", root && join(root, HANDOFF)),
    ...sourcesOf("strategy", inWorkspace("strategy_rel_path")),
    ...sourcesOf("manifest", root && join(root, "workspace.manifest.yaml")),
    ...(paths.memory_index_path ? sourcesOf("memory", inWorkspace("memory_index_path")) : memoryFallbacks(root)),
  ];
  const configured = [inWorkspace("people_dir"), inWorkspace("companies_dir"), inWorkspace("wip_dir")];
  const [people, companies, wip = root && join(root, "WIP")] = configured;
  const work = list(wip);
  const handoffs = sourcesOf("wip", ...work.map((folder) => join(folder, HANDOFF)).filter(exists));

  const candidates = names.length ? [...list(people), ...list(companies), ...work] : [];
  const matches = matchNames(names, candidates.filter((path) => isFolder(path) || TEXT_FILE.test(path)));
  const named = matches.paths.flatMap((path) => isFolder(path) ? list(path).filter((it) => TEXT_FILE.test(it)) : path);
  return {
    files: [...fixed, ...eachOnce(handoffs), ...eachOnce(sourcesOf("named", ...named))],
    folders: [people, companies, wip].flatMap((folder) => folder ?? []),
    missingFolders: configured.flatMap((folder) => folder && !exists(folder) ? folder : []),
    unmatched: matches.unmatched,
    problems,
  };
}

function tierOne({ path, paths }: Registry): TierSource[] {
  // Never the working directory, which would let a repository choose the file.
  const base = paths.workspace_root ?? (path ? dirname(path) : userHome() ?? "/");
  const override = expandHome(env("CODI_CONSTITUTION_PATH")?.trim() ?? "");
  const at = (role: Role, configured: string | undefined) => sourcesOf(role, configured && resolve(base, configured));
  return [
    ...at("constitution", override || (paths.constitution_path ?? paths.principles_path)),
    ...at("identity", paths.identity_path),
    ...at("brand", paths.brand_path),
  ];
}

function memoryFallbacks(root: string | undefined): TierSource[] {
  return sourcesOf("memory", userHome() && inUserHome("cyborg", "memory-index.md"), root && join(root, "MEMORY.md"))
    .map((source) => ({ ...source, fallback: true }));
}

function sourcesOf(role: Role, ...paths: (string | undefined)[]): TierSource[] {
  return paths.flatMap((path) => path ? { role, path } : []);
}

function eachOnce(sources: TierSource[]): TierSource[] {
  return firstOfEach(sources, ({ path }) => realPath(path) ?? path);
}

export function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const first = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (!first.has(key)) first.set(key, item);
  }
  return [...first.values()];
}

function isFolder(path: string): boolean {
  return factsOf(path)?.kind === "folder";
}
