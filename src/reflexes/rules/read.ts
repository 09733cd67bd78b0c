// All the rules that apply: the root's, what they import, and those of the folders being worked in.
import type { HostRules } from "../../core/host.ts";
import { exists } from "../../platform/files.ts";
import { dirname, isWithin, join, shortenWithin } from "../../platform/path.ts";
import type { Config } from "../../state/config.ts";
import type { Project } from "../../state/project.ts";
import { Collector, type Rules, type RulesFile } from "./collector.ts";
import { boundaryOf, isAbsent } from "./file.ts";
import { isGlob, rootRules, RULES_FILE_NAMES } from "./root.ts";

interface RulesRequest {
  /** Where the work is, the most recent first. */
  folders?: string[];
  host?: HostRules;
}

/** As in Claude Code's documentation. */
const MOST_HOPS = 5;

/** From disk. Needs read access to `rulesPaths(project)`. */
export async function readRules(project: Project, config: Config, request: RulesRequest = {}): Promise<Rules> {
  const { worktree, entry } = project;
  const { folders = [], host } = request;
  const collector = new Collector(project, config.rules.maxBytes, { hops: MOST_HOPS, override: host?.override });
  const { rules, read } = collector;
  if (entry.rules?.length === 0) return rules;

  const watchAndRead = (path: string) => (collector.watch(path), read(path));
  const { paths, faults, remarks } = await rootRules(project, watchAndRead, host?.override);
  Object.assign(rules, { faults, remarks });
  await collector.addRoots(paths);
  for (const pattern of entry.rules?.filter(isGlob) ?? []) {
    for (const path of (await import("./globs.ts")).filesMatching(worktree, pattern)) await collector.add(path);
  }
  for (const folder of new Set(folders.flatMap((each) => foldersBetween(worktree, each)))) {
    const hasRules = (name: string) => exists(join(folder, name)) && !isAbsent(read(join(folder, name)));
    const first = [host?.override ?? [], RULES_FILE_NAMES].flat().find(hasRules);
    const scope = scopeOf(worktree, folder);
    for (const name of first ? [first, host?.name ?? first] : []) await collector.add(join(folder, name), { scope });
  }
  return rules;
}

/** What the host has of these files, which it loads by itself, and of their imports. `hashed` spares hashing again. */
export async function readHostCopies(
  project: Project,
  host: HostRules,
  loaded: string[],
  start: string,
  hashed: RulesFile[],
): Promise<Rules> {
  const collector = new Collector(project, host.limit ?? 1 << 20, {
    hops: host.importHops ?? 0,
    importsWithin: start,
    hashed,
  });
  for (const path of loaded.filter((each) => isWithin(boundaryOf(project), each))) {
    await collector.add(path, { scope: scopeOf(project.worktree, dirname(path).replace(/[\\/]\.claude$/, "")) });
    // A host cuts the file that passes its limit, and drops the later ones.
    if (host.limit && collector.rules.leftOut.length > 0) break;
  }
  return collector.rules;
}

export function rulesPaths(project: Project): string[] {
  const { checkout } = project;
  return [boundaryOf(project), ...(checkout ? [checkout.commonDir] : [])];
}

/** From just below the root down to `folder`. Rules files inside node_modules are not the project's. */
export function foldersBetween(root: string, folder: string): string[] {
  const way: string[] = [];
  for (const name of folder !== root && isWithin(root, folder) ? shortenWithin(root, folder).split("/") : []) {
    if (name === "node_modules") break;
    way.push(join(way.at(-1) ?? root, name));
  }
  return way;
}

function scopeOf(root: string, folder: string): string | undefined {
  return folder !== root && isWithin(root, folder) ? `${shortenWithin(root, folder)}/` : undefined;
}
