// How many entries a start or a compaction needs on a host that caps each one's output. Each costs a process.
import type { Installation } from "../../core/finding.ts";
import type { Adapter, Cap } from "../../core/host.ts";
import { pagesNeeded } from "../../core/pages.ts";
import { type Layout, type Moment, type Part, PARTS } from "../../core/slot.ts";
import { sizesOf } from "../../reflexes/reviews.ts";

/** The thread's heading and last line. */
const THREAD_FRAME = 500;
/** To save a process, the thread may shrink to this share of its size. */
const LEAST_THREAD = 0.75;
/** At a start, the heartbeat. */
const HEARTBEAT = 500;

export async function layoutFor(installation: Installation, moment: Moment, host: Adapter): Promise<Layout> {
  const { reflexes, thread: { budget } } = installation.config;
  const cap = host.cap!;
  const sizes = await sizesOf(installation, moment, host);
  if (moment === "start" && reflexes.briefing !== false) sizes.briefing = (sizes.briefing ?? 0) + HEARTBEAT;
  const thread = reflexes.thread === false ? 0 : Math.min(budget + THREAD_FRAME, cap.limit);
  const shortened = thread * LEAST_THREAD;
  const fitsOne = Object.keys(pack({ ...sizes, thread: shortened }, cap)).length === 0;
  return fitsOne ? {} : pack({ ...sizes, thread }, cap);
}

// Neighbouring parts share an entry while they fit. A part that needs several pages has them to itself.
function pack(sizes: Partial<Record<Part, number>>, cap: Cap): Layout {
  const layout: Layout = { rules: pagesNeeded(sizes.rules ?? 0, cap) };
  let used = sizes.rules ?? 0;
  for (const part of PARTS.slice(1)) {
    const size = sizes[part] ?? 0;
    if (size > 0 && used + size > cap.limit) {
      layout[part] = pagesNeeded(size, cap);
      used = 0;
    }
    used += size;
  }
  return Object.values(layout).reduce((sum, pages) => sum + pages) === 1 ? {} : layout;
}
