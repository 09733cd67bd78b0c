// How much of a hook's output the tier files may take, so that `loaded` is said only of what reaches the model.
import { briefingGiven } from "../briefing/given.ts";
import { renderWhole, sizeOf } from "../../core/fit.ts";
import { roomAcross } from "../../core/pages.ts";
import type { Scene } from "../../core/reflex.ts";
import type { Delivery } from "./wake.ts";

/** For the one-line sections of other reflexes, and the notice of a hold. */
const RESERVE = 600;

/** An opening is a start or a compaction, at which the rules and the thread come too. */
export async function roomFor(scene: Scene, atOpening: boolean): Promise<Delivery> {
  const { cap, layout, parts } = scene.slot;
  if (!cap) return {};
  if (layout?.tiers) return { room: roomAcross(layout.tiers, cap) };
  const { project, config } = scene;
  const opening = atOpening || briefingGiven.has(scene); // A prompt may stand for one as well.
  let taken = RESERVE + sizeOf(renderWhole(briefingGiven.get(scene) ?? []), cap.unit);
  if (opening && project && parts.includes("thread")) taken += Math.min(config.thread.budget, cap.limit / 3);
  if (opening && project && parts.includes("rules") && config.reflexes.rules !== false) {
    const [{ readRules }, { rulesSection }] = [await import("../rules/read.ts"), await import("../rules/section.ts")];
    taken += sizeOf(renderWhole((await readRules(project, config)).files.map(rulesSection)), cap.unit);
  }
  return { room: { ...cap, limit: cap.limit - taken }, shared: true };
}
