// On a host that caps each hook's output the tiers take several entries, whose number `install` fixes.
import { pagesNeeded } from "../../core/pages.ts";
import type { Cap } from "../../core/host.ts";
import { HOSTS } from "../../hosts/table.ts";
import { loadReceipt } from "../../edit/receipt.ts";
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

/** The wired hosts whose start is shared among entries. */
export async function cappedHosts(home: Home): Promise<CappedHost[]> {
  const capped: CappedHost[] = [];
  for (const [name, { layout }] of Object.entries(loadReceipt(home).hosts)) {
    const host = HOSTS.find((row) => row.name === name);
    const cap = (await host?.load?.())?.adapter.cap;
    if (host && cap && layout) capped.push({ title: host.title, cap, pages: layout.tiers ?? 0 });
  }
  return capped;
}
