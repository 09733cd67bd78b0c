// On a host that caps each hook's output the tiers take several entries, whose number `install` fixes.
import { pagesNeeded } from "../../core/pages.ts";
import type { Cap } from "../../core/host.ts";
import { HOSTS } from "../../hosts/table.ts";
import { loadReceipt } from "../../edit/receipt.ts";
import { readText } from "../../platform/files.ts";
import type { Home } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import type { TierPlan } from "./plan.ts";
import { tierSections } from "./tiers.ts";

export interface CappedHost {
  title: string;
  cap: Cap;
  /** How many entries for tiers it has now. */
  pages: number;
}

/** 50 KB of files, their headings, and room to grow. */
const LEAST_SIZE = 62_000;
const HEADROOM = 0.85;
const SHARED_ENTRY = / hook ([\w-]+) --part [\w:]+ --layout ([a-z\d=,]+)/;

/** Each entry costs a process at every start, so someone with no tiers gets none. */
export function pagesToInstall(tiers: TierPlan, projects: Project[], cap: Cap): number {
  if (!tiers.registry.path && tiers.read(undefined).length === 0) return 0;
  const roomy = { ...cap, limit: Math.floor(cap.limit * HEADROOM) };
  return Math.max(Math.ceil(LEAST_SIZE / cap.limit), pagesFilled(tiers, projects, roomy));
}

/** In the project that has the most in scope. */
export function pagesFilled(tiers: TierPlan, projects: Project[], cap: Cap): number {
  const pages = [undefined, ...projects].map((project) => tierSections(tiers.read(project)))
    .map((sections) => sections.length && pagesNeeded(sections, cap));
  return Math.max(...pages);
}

/** The wired hosts whose start is shared among entries, going by the files that `install` has edited. */
export async function cappedHosts(home: Home): Promise<CappedHost[]> {
  const capped: CappedHost[] = [];
  for (const file of Object.keys(loadReceipt(home).files)) {
    const [, name, layout = ""] = SHARED_ENTRY.exec(wordsIn(file)) ?? [];
    const host = HOSTS.find((row) => row.name === name);
    const cap = (await host?.load?.())?.adapter.cap;
    if (host && cap) capped.push({ title: host.title, cap, pages: Number(/tiers=(\d+)/.exec(layout)?.[1] ?? 0) });
  }
  return capped;
}

// An entry is a command line or a list of arguments; without the JSON between its words both read alike.
function wordsIn(hookFile: string): string {
  try {
    return (readText(hookFile) ?? "").replace(/",/g, " ").replace(/[\s"]+/g, " ");
  } catch {
    return ""; // The host's own check reports a file that cannot be read.
  }
}
