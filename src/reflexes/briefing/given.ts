import type { Scene, Section } from "../../core/reflex.ts";

/** What the briefing has put into this hook call, so that the wake, which runs after it, knows the room that is left. */
export const briefingGiven: WeakMap<Scene, Section[]> = new WeakMap();
