// The text that an entry gives the model.
import type { Answer, Event } from "../core/event.ts";
import type { Scene, Section } from "../core/reflex.ts";
import { PARTS } from "../core/slot.ts";
import { swallow } from "../state/swallow.ts";
import { PAGE_MARK } from "./schedule.ts";

/** This entry's page of the sections, and at a prompt or tool call the pages that an earlier answer left over. */
export async function contextOf(
  sections: Section[],
  events: Event[],
  answer: Answer,
  scene: Scene,
): Promise<string | undefined> {
  const { call, home, marks, slot } = scene;
  const { cap } = slot;
  const isOpening = events.some((event) =>
    event.kind === "compacted" || (event.kind === "start" && event.source !== "resumed")
  );
  if (isOpening && slot.page === 1) {
    const stale = slot.parts.flatMap((part) => marks.startingWith(`${PAGE_MARK}${PARTS.indexOf(part)}`));
    for (const name of stale) await swallow(home, "pages", () => marks.delete(name));
  }
  const { text, rest } = sections.length
    ? await (await import("../core/pages.ts")).pageOf(sections, slot)
    : { rest: [] };
  const context = text || undefined;
  if (!cap?.followsUp || !call.takesContext || answer.stop) return context;
  if (rest.length > 0 && slot.page === 1) {
    await swallow(home, "pages", async () => (await import("./follow_up.ts")).keepPages(rest, cap, scene));
  }
  // A tool's result is a call without events.
  const isAction = events.length === 0 || events.some(({ kind }) => kind === "prompt" || kind === "tool");
  if (!isAction || answer.verdict || marks.startingWith(PAGE_MARK).length === 0) return context;
  return await swallow(home, "pages", async () => (await import("./follow_up.ts")).withPages(context, cap, scene)) ??
    context;
}
