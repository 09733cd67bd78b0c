// What `install` and `doctor` ask of each reflex. It is kept apart from table.ts, so that the hook program has none of it.
import type { Finding, Installation, ReviewModule } from "../core/finding.ts";
import { renderWhole, sizeOf } from "../core/fit.ts";
import type { Adapter } from "../core/host.ts";
import type { Moment, Part } from "../core/slot.ts";
import { enabledReflexes, type ReflexRow } from "./table.ts";

const REVIEWS: Record<ReflexRow["name"], (() => Promise<ReviewModule>) | undefined> = {
  rules: () => import("./rules/review.ts"),
  thread: undefined,
  search: undefined,
  fixes: undefined,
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

/** The most that each part has to deliver, beside the thread. */
export async function sizesOf(
  installation: Installation,
  moment: Moment,
  host: Adapter,
): Promise<Partial<Record<Part, number>>> {
  const sizes: Partial<Record<Part, number>> = {};
  for (const reflex of enabledReflexes(installation.config)) {
    for (const sections of await (await REVIEWS[reflex.name]?.())?.sections?.(installation, moment, host) ?? []) {
      const part = sections[0]?.part;
      if (part) sizes[part] = Math.max(sizes[part] ?? 0, sizeOf(`${renderWhole(sections)}\n\n`, host.cap!.unit));
    }
  }
  return sizes;
}
