// A handoff is pending until a conversation that was given all of it goes on to do related work.
import { type Card, recentCards } from "../../history/cards.ts";
import type { Handoff } from "../../history/handoffs.ts";
import { now } from "../../platform/system.ts";
import type { Home } from "../../state/home.ts";
import { Marks } from "../../state/marks.ts";
import type { Project } from "../../state/project.ts";
import { listRecords } from "../../state/records.ts";
import { swallow } from "../../state/swallow.ts";

/** For each handoff's id, when it was delivered. */
type Delivered = Record<string, number>;

const DELIVERED_MARK = "handoffs-shown";

export function deliveredTo(marks: Marks): Delivered {
  return marks.get<{ shown?: Delivered }>(DELIVERED_MARK)?.shown ?? {};
}

export function markDelivered(marks: Marks, id: string): void {
  const shown = deliveredTo(marks);
  if (!(id in shown)) marks.set(DELIVERED_MARK, { shown: { ...shown, [id]: now() } });
}

/** Where the home cannot be written, a later call archives them. */
export async function archiveTakenUp(home: Home, project: Project, known?: Card[]): Promise<void> {
  await swallow(home, "handoffs", async () => {
    const pending = listRecords<Handoff>(home, project, "handoff");
    if (pending.length === 0) return;
    for (const card of known ?? recentCards(home, project)) {
      const delivered = card.work ? deliveredTo(new Marks(home, card.conversation)) : {};
      const candidates = pending.filter(({ id }) => card.at > (delivered[id] ?? Infinity));
      if (candidates.length === 0) continue;
      const { takesUp } = await import("./related_work.ts");
      const { archiveHandoff } = await import("../../history/handoffs.ts");
      for (const handoff of candidates.filter(takesUp(home, card, delivered))) {
        archiveHandoff(home, handoff, card.conversation);
        pending.splice(pending.indexOf(handoff), 1);
      }
    }
  });
}
