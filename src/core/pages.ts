// A part cut into pages. Each entry computes all of them from the files and prints its own.
import type { Cap } from "./host.ts";
import { sha256 } from "../platform/hash.ts";
import { encodeText } from "../platform/text.ts";
import { fit, type Fitted, headWithin, sizeOf } from "./fit.ts";
import type { Section } from "./reflex.ts";
import type { Slot } from "./slot.ts";

const LABEL_ROOM = 160;
/** A page ends at a line end when one lies this near to its limit. */
const LINE_SLACK = 400;

/** The room that is certain across `pages` pages, wherever their line ends fall. */
export function roomAcross(pages: number, cap: Cap): Cap {
  return pages <= 1 ? cap : { ...cap, limit: pages * (cap.limit - LABEL_ROOM) - (pages - 1) * LINE_SLACK };
}

export function pagesNeeded(size: number, cap: Cap): number {
  let pages = 1;
  while (roomAcross(pages, cap).limit < size) pages++;
  return pages;
}

export function reportDelivered(sections: Section[], text: string): void {
  for (const { body, onDelivered } of sections) if (onDelivered && text.includes(body)) onDelivered();
}

/** The text for this slot, empty when the part ends before this page, and what none of the part's pages could hold. */
export async function pageOf(sections: Section[], { cap, page, pages, parts }: Slot): Promise<Fitted> {
  const { text, rest } = fit(sections, cap && roomAcross(pages, cap));
  const whole = text.toWellFormed();
  if (page === 1) reportDelivered(sections, whole);
  if (!cap || sizeOf(whole, cap.unit) <= cap.limit) return { text: page === 1 ? whole : "", rest };

  const texts = cutIntoPages(whole, cap, LABEL_ROOM);
  if (page > texts.length) return { text: "", rest };
  const name = `${parts[0]}, part ${page} of ${texts.length} (${(await sha256(encodeText(whole))).slice(0, 12)})`;
  return { text: `[Rouse ${name}. Parts arrive in any order; read them by number.]\n${texts[page - 1]}`, rest };
}

/** Each leaves `labelRoom` of the cap free. */
export function cutIntoPages(text: string, { limit, unit }: Cap, labelRoom: number): string[] {
  const texts: string[] = [];
  for (let rest = text; rest; rest = rest.slice(texts.at(-1)!.length)) {
    texts.push(headWithin(rest, limit - labelRoom, unit, LINE_SLACK - 4));
  }
  return texts;
}
