import type { Reaction, Reflex, Scene } from "../../core/reflex.ts";
import { wakesOnStart, WOKEN_MARK } from "./woken.ts";

export const react: Reflex = async (event, scene) => {
  const { call, marks, slot } = scene;
  if (call.agent) return undefined;
  if (event.kind === "prompt") {
    const phrase = (await import("../../core/wake_phrases.ts")).parsePhrase(event.text);
    return phrase && (await import("./in_hook.ts")).wakeReaction(scene, "asked", phrase);
  }
  if (event.kind !== "start") return marks.has(WOKEN_MARK) || wakesOnStart(scene) ? wake(scene, true) : undefined;
  if (event.source === "resumed") return undefined;
  if (wakesOnStart(scene)) return wake(scene, false);
  // Some hosts keep the session id when they clear a conversation.
  if (event.source !== "cleared" || !slot.parts.includes("briefing") || !marks.has(WOKEN_MARK)) return undefined;
  return { run: () => void marks.delete(WOKEN_MARK) };
};

/** Checks never run on a tool call, so there the hold simply stands; and `rouse unblock` need not wait for them. */
export const recheck: Reflex = async (event, scene) => {
  if (event.kind !== "prompt" || (await import("../hold.ts")).asksToUnblock(event)) return undefined;
  return (await import("./in_hook.ts")).recheckReaction(scene);
};

async function wake(scene: Scene, compacted: boolean): Promise<Reaction | undefined> {
  if (!scene.slot.parts.includes("briefing")) return (await import("./page.ts")).pageReaction(scene, compacted);
  return (await import("./in_hook.ts")).wakeReaction(scene, compacted ? "compaction" : "unasked");
}
