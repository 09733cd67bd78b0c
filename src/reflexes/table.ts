import type { Event, EventKind, Tool } from "../hook/event.ts";
import type { ReflexModule, Scene } from "../hook/reflex.ts";
import type { Part } from "../hook/slot.ts";
import type { ReviewModule } from "../install/review.ts";
import type { Config } from "../state/config.ts";
import type { REFLEX_NAMES } from "../state/config_shape.ts";

export interface ReflexRow {
  name: typeof REFLEX_NAMES[number];
  summary: string;
  /** What it reads and stores, as `install` tells the user. */
  footprint: string;
  events: EventKind[];
  tools?: Tool["kind"][];
  /** The slots that run it at start and after a compaction. Default: the briefing's. */
  parts?: Part[];
  /** Whether it can hold a conversation, which takes the prompt and tool events to enforce. */
  holds?: boolean;
  /** A cheap test that spares loading the module on an ordinary event. */
  when?(event: Event, scene: Scene): boolean;
  load(): Promise<ReflexModule>;
  review?(): Promise<ReviewModule>;
}

export const REFLEXES: ReflexRow[] = [
  {
    name: "rules",
    summary: "Puts the project's rules file back after each compaction",
    footprint: "reads the rules file; stores none of it",
    events: ["start", "compacted"],
    parts: ["rules"],
    holds: true,
    load: () => import("./rules.ts"),
    review: () => import("../rules/review.ts"),
  },
  {
    name: "thread",
    summary: "Brings back the state of the work after a compaction, /clear, a crash or a change of agent",
    footprint: "reads this project's transcripts; stores redacted quotes, commands and file names",
    events: ["start", "compacted", "reply", "compacting", "end"],
    parts: ["thread"],
    load: () => import("./thread.ts"),
  },
];

export function enabledReflexes(config: Config): ReflexRow[] {
  return REFLEXES.filter(({ name }) => config.reflexes[name] !== false);
}

export function wants(reflex: ReflexRow, event: Event, scene: Scene): boolean {
  if (!reflex.events.includes(event.kind)) return false;
  if (event.kind === "tool" && !reflex.tools?.includes(event.tool.kind)) return false;
  return reflex.when?.(event, scene) ?? true;
}
