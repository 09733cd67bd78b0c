// On a host that caps each hook's output, start and compaction are shared among several entries: the slots.
import type { Cap } from "./host.ts";

/** In the order of delivery. A part with no entry of its own is delivered with the part before it. */
export const PARTS = ["rules", "thread", "briefing", "tiers"] as const;
export type Part = typeof PARTS[number];

/** How many entries each part has. Empty when one entry delivers them all. */
export type Layout = Partial<Record<Part, number>>;

/** The two moments at which all the parts are due. */
export type Moment = "start" | "compacted";

export interface Slot {
  /** The parts that this process delivers. */
  parts: Part[];
  /** From 1. Side effects and notices belong to page 1 alone. */
  page: number;
  pages: number;
  /** The host's limit for each page, if it has one. */
  cap?: Cap;
  /** Every slot of this event; undefined when one process does everything. */
  layout?: Layout;
}

/** Reads `--part` (`all`, `thread`, `rules:2`) and `--layout` (`rules=4,thread=1`). Only installed entries say `all`. */
export function parseSlot(part: string | undefined, layoutFlag: string | undefined, cap: Cap | undefined): Slot {
  const whole = { parts: [...PARTS], page: 1, pages: 1 };
  // Entries written by hand may have none for prompts and tool calls.
  if (part === undefined) return { ...whole, cap: cap && { ...cap, followsUp: false } };
  if (part === "all") return { ...whole, cap: cap?.liftedByInstall ? undefined : cap };
  const [name, pageText = "1"] = part.split(":");
  const index = PARTS.indexOf(name as Part);
  const pairs = layoutFlag?.split(",").map((pair) => pair.split("=")) ?? [];
  const layout: Layout = Object.fromEntries(pairs.map(([part, pages]) => [part, Number(pages)]));
  const page = Number(pageText);
  const pages = layout[name as Part] ?? 0;
  if (index < 0 || !Number.isInteger(page) || page < 1 || !(page <= pages)) {
    throw new Error(`--part ${part} is not in --layout: leave both out, or run rouse install`);
  }
  const next = PARTS.findIndex((later, position) => position > index && layout[later]);
  return { parts: PARTS.slice(index, next < 0 ? undefined : next), page, pages, cap, layout };
}

export function slotArguments(layout: Layout): string[][] {
  const used = PARTS.filter((part) => layout[part]);
  if (used.length === 0) return [["--part", "all"]];
  const layoutFlag = used.map((part) => `${part}=${layout[part]}`).join(",");
  return used.flatMap((part) =>
    Array.from({ length: layout[part]! }, (_, index) => {
      return ["--part", layout[part] === 1 ? part : `${part}:${index + 1}`, "--layout", layoutFlag];
    })
  );
}
