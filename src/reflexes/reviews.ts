// What `install` and `doctor` ask of each reflex. It is kept apart from table.ts, so that the hook program has none of it.
import type { Finding, Installation, ReviewModule } from "../core/finding.ts";
import type { Cap } from "../core/host.ts";
import type { Layout } from "../core/slot.ts";
import { enabledReflexes, type ReflexRow } from "./table.ts";

const REVIEWS: Record<ReflexRow["name"], (() => Promise<ReviewModule>) | undefined> = {
  rules: () => import("./rules/review.ts"),
  thread: undefined,
  briefing: () => import("./briefing/review.ts"),
  wake: () => import("./wake/review.ts"),
  guard: () => import("./guard/review.ts"),
  router: () => import("./router/review.ts"),
  voice: undefined,
  update: () => import("./update/review.ts"),
};

export async function reviewAll(installation: Installation): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const reflex of enabledReflexes(installation.config)) {
    findings.push(...await (await REVIEWS[reflex.name]?.())?.review(installation) ?? []);
  }
  return findings;
}

/** One entry for the first part of each reflex that speaks at start or after a compaction, unless it asks otherwise. */
export async function layoutFor(installation: Installation, cap: Cap): Promise<Layout> {
  const layout: Layout = {};
  for (const reflex of enabledReflexes(installation.config)) {
    if (!reflex.events.includes("start") && !reflex.events.includes("compacted")) continue;
    layout[reflex.parts?.[0] ?? "briefing"] ??= 1;
    Object.assign(layout, await (await REVIEWS[reflex.name]?.())?.layout?.(installation, cap));
  }
  return layout;
}
