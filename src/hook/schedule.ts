// Which events a call stands for, on hosts that signal late, repeatedly, or where they take no context.
import type { Marks } from "../state/marks.ts";
import type { Call, Event, EventKind } from "../core/event.ts";
import type { Section } from "../core/reflex.ts";

const WAITING = ["start", "compacted"] as const;
/** The mark that holds context which a prompt or tool call could not take. */
export const WAITING_SECTIONS = "waiting-sections";
/** The mark that holds context which the host needs again at each model request. */
export const REPEATED_CONTEXT = "repeated-context";

/** The start of the marks that hold pages which did not fit. The part's index and a number follow. */
export const PAGE_MARK = "page-";

const OUTDATED_BY: Partial<Record<EventKind, string[]>> = {
  start: ["seen-end"],
  end: ["waiting-start", REPEATED_CONTEXT],
};

/** Drops events that were handled before, parks those that cannot be answered now, and brings back parked ones. */
export function dueEvents(call: Call, marks: Marks): Event[] {
  const fresh = call.events.filter((event) => isNew(event, marks));
  for (const { kind } of fresh) for (const mark of OUTDATED_BY[kind] ?? []) marks.delete(mark);
  const waits = (event: Event) => WAITING.some((kind) => kind === event.kind);
  if (!call.takesContext) {
    for (const event of fresh.filter(waits)) marks.set(`waiting-${event.kind}`, event);
    return fresh.filter((event) => !waits(event));
  }
  const parked = WAITING.flatMap((kind) => {
    const event = marks.get<Event>(`waiting-${kind}`);
    marks.delete(`waiting-${kind}`);
    return event && !fresh.some((other) => other.kind === kind) ? [event] : [];
  });
  return [...parked, ...fresh];
}

export function takeWaitingSections(marks: Marks): Section[] | undefined {
  const sections = marks.get<{ sections: Section[] }>(WAITING_SECTIONS)?.sections;
  marks.delete(WAITING_SECTIONS);
  return sections;
}

function isNew({ kind, once }: Event, marks: Marks): boolean {
  if (once === undefined) return true;
  if (marks.get<{ once: string }>(`seen-${kind}`)?.once === once) return false;
  marks.set(`seen-${kind}`, { once });
  return true;
}
