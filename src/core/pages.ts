// A part cut into pages. Each entry computes all of them from the files and prints its own.
import type { Cap } from "./host.ts";
import { sha256 } from "../platform/hash.ts";
import { encodeText } from "../platform/text.ts";
import { fit, headWithin, renderWhole, sizeOf } from "./fit.ts";
import type { Section } from "./reflex.ts";
import type { Slot } from "./slot.ts";

const LABEL_ROOM = 160;
/** A page ends at a line end when one lies this near to its limit. */
const LINE_SLACK = 400;

/** The room that is certain across `pages` pages, wherever their line ends fall. */
export function roomAcross(pages: number, cap: Cap): Cap {
  return pages <= 1 ? cap : { ...cap, limit: pages * (cap.limit - LABEL_ROOM) - (pages - 1) * LINE_SLACK };
}

export function pagesNeeded(sections: Section[], cap: Cap): number {
  const size = sizeOf(renderWhole(sections), cap.unit);
  let pages = 1;
  while (roomAcross(pages, cap).limit < size) pages++;
  return pages;
}

export function reportDelivered(sections: Section[], text: string): void {
  for (const { body, onDelivered } of sections) if (onDelivered && text.includes(body)) onDelivered();
}

/** The text for this slot; empty when the part ends before this page. */
export async function pageOf(sections: Section[], { cap, page, pages, parts }: Slot): Promise<string> {
  const whole = fit(sections, cap && roomAcross(pages, cap)).toWellFormed();
  if (page === 1) reportDelivered(sections, whole);
  if (!cap || sizeOf(whole, cap.unit) <= cap.limit) return page === 1 ? whole : "";

  const texts: string[] = [];
  for (let rest = whole; rest; rest = rest.slice(texts.at(-1)!.length)) {
    texts.push(headWithin(rest, cap.limit - LABEL_ROOM, cap.unit, LINE_SLACK - 4));
  }
  if (page > texts.length) return "";
  const hash = (await sha256(encodeText(whole))).slice(0, 12);
  const label = `[Rouse ${
    parts[0]
  }, part ${page} of ${texts.length} (${hash}). Parts arrive in any order; read them by number.]`;
  return `${label}\n${texts[page - 1]}`;
}
