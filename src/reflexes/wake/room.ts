// How much of a hook's output the tier files may take, so that `loaded` is said only of what reaches the model.
import { renderWhole, sizeOf } from "../../core/fit.ts";
import { roomAcross } from "../../core/pages.ts";
import type { Section } from "../../core/reflex.ts";
import type { Slot } from "../../core/slot.ts";
import type { Occasion } from "./directions.ts";
import type { WakeOptions } from "./wake.ts";

/** For the one-line sections of later reflexes, and the notice of a hold. */
const RESERVE = 600;
/** Enough for 50 KB of files and their headings. */
const PAGES = 7;

/** `earlier` is what the same answer holds already. */
export function roomFor({ cap, layout }: Slot, earlier: Section[], occasion: Occasion): WakeOptions {
  if (!cap) return {};
  // What the entries cannot hold follows in pages. A wake that was asked for is answered at once instead.
  if (cap.followsUp && occasion !== "asked") return { room: roomAcross(Math.max(layout?.tiers ?? 0, PAGES), cap) };
  const sizes = earlier.map((section) =>
    Math.min(sizeOf(`${renderWhole([section])}\n\n`, cap.unit), section.shrink ? cap.limit / 3 : Infinity)
  );
  return { room: { ...cap, limit: sizes.reduce((left, size) => left - size, cap.limit - RESERVE) }, shared: true };
}
