import type { Event, EventKind, Tool } from "../core/event.ts";
import type { ReflexModule, Scene } from "../core/reflex.ts";
import type { Part } from "../core/slot.ts";
import { exists } from "../platform/files.ts";
import { join } from "../platform/path.ts";
import { type Config, isSearchOn } from "../state/config.ts";
import type { REFLEX_NAMES } from "../state/config_shape.ts";
import { rulesHaveChanged, WATCHED_MARK } from "./rules/watched.ts";
import { isIndexingDue } from "./search/due.ts";
import { wakesOnStart, WOKEN_MARK } from "./wake/woken.ts";
import { OVERLAP_MARK } from "./thread/marks.ts";

export interface ReflexRow {
  name: typeof REFLEX_NAMES[number];
  summary: string;
  /** What it reads and stores, as `install` tells the user. */
  footprint: string;
  events: EventKind[];
  /** Used where another reflex needs them, but worth no hook entry of their own. */
  optionalEvents?: EventKind[];
  tools?: Tool["kind"][];
  /** The slots that run it at start and after a compaction. Default: the briefing's. */
  parts?: Part[];
  /** Whether it can hold a conversation, which takes the prompt and tool events to enforce. */
  holds?: boolean;
  /** A cheap test that spares loading the module. At a prompt or tool call the scene may lack its project. */
  when?(event: Event, scene: Scene): boolean | Promise<boolean>;
  load(): Promise<ReflexModule>;
}

export const REFLEXES: ReflexRow[] = [
  {
    name: "rules",
    summary: "Puts the rules that apply back after each compaction, and brings their changes",
    footprint: "reads the rules files; stores their names and hashes, and pages that wait to be delivered",
    events: ["start", "compacted", "prompt"],
    optionalEvents: ["reply"],
    parts: ["rules"],
    holds: true,
    when: ({ kind }, { marks, host }) =>
      kind === "reply"
        ? host.rules.name !== undefined && marks.has(WATCHED_MARK)
        : kind !== "prompt" || rulesHaveChanged(marks),
    load: () => import("./rules/reflex.ts"),
  },
  {
    name: "thread",
    summary: "Brings back the state of the work after a compaction, /clear, a crash or a change of agent",
    footprint: "reads this project's transcripts; stores redacted quotes, commands and file names",
    events: ["start", "compacted", "reply", "compacting", "end"],
    optionalEvents: ["prompt"],
    parts: ["thread"],
    when: ({ kind }, { marks }) => kind !== "prompt" || marks.startingWith(OVERLAP_MARK).length > 0,
    load: () => import("./thread/reflex.ts"),
  },
  {
    name: "search",
    summary: "Keeps past conversations searchable, also once their host has deleted them",
    footprint: "stores redacted prompts, replies, commands, edited paths and error lines, beyond the transcript's life",
    events: ["reply", "end"],
    when: isIndexingDue,
    load: () => import("./search/reflex.ts"),
  },
  {
    name: "briefing",
    summary: "Opens a conversation with the soul core, the heartbeat, now.md and any handoff",
    footprint: "reads your soul core and now.md; stores a few lines on recent conversations",
    events: ["start", "compacted", "end"],
    load: () => import("./briefing/reflex.ts"),
  },
  {
    name: "wake",
    summary: 'Loads the context tiers and runs the pre-flight checks on "waky waky"',
    footprint: "reads the files in context.json; runs the checks in hooks/session_start.json",
    events: ["start", "compacted", "prompt"],
    parts: ["briefing", "tiers"],
    holds: true,
    when: (event, scene) =>
      event.kind === "prompt"
        ? /wak[ey]|reincarnate|restore/i.test(event.text.slice(0, 80))
        : scene.marks.has(WOKEN_MARK) || wakesOnStart(scene),
    load: () => import("./wake/reflex.ts"),
  },
  {
    name: "fixes",
    summary: "Tells how another conversation got past an error, when a command meets it again",
    footprint: "reads the output of failed commands; stores a short account of each error that was fixed",
    events: ["failed"],
    optionalEvents: ["prompt", "tool"],
    async when({ kind }, scene) {
      const isEventOfItsOwn = kind === "failed";
      if (!isEventOfItsOwn && scene.host.reportsFailures) return false;
      if (!isSearchOn(scene.config) || !exists(join(scene.home.state, "index", "fixes"))) return false;
      return isEventOfItsOwn || (await import("./fixes/unread.ts")).mayHaveFailed(scene);
    },
    load: () => import("./fixes/reflex.ts"),
  },
  {
    name: "guard",
    summary: "Stops shell commands that destroy with no way back, and asks about doubtful ones",
    footprint: "reads each shell command; logs, redacted, those that it stops",
    events: ["tool", "prompt"],
    tools: ["shell"],
    when: async (event, { marks, config }) =>
      event.kind === "tool"
        ? (await import("./guard/pretest.ts")).mayBreakRule(event.tool, config)
        : marks.has("asked"),
    load: () => import("./guard/reflex.ts"),
  },
  {
    name: "router",
    summary: "Fills in the model of a subagent dispatch from your table",
    footprint: "reads agent definitions, once you have a router table; stores nothing",
    events: ["tool"],
    tools: ["dispatch"],
    when: (_, { config, host }) => host.name in config.router,
    load: () => import("./router/reflex.ts"),
  },
  {
    name: "voice",
    summary: "Logs replies, so that rouse drift can compare them with the soul core",
    footprint: "logs replies, redacted, once you have a soul core",
    events: ["start", "reply", "end"],
    load: () => import("./voice/reflex.ts"),
  },
  {
    name: "update",
    summary: "Says once a day when there is a newer version",
    footprint: "uses the network, once a day, only if you set update.url",
    events: ["start"],
    when: (_, { config }) => config.update.url !== undefined,
    load: () => import("./update/reflex.ts"),
  },
];

export function enabledReflexes(config: Config): ReflexRow[] {
  return REFLEXES.filter(({ name }) => config.reflexes[name] !== false || (name === "guard" && config.admin));
}

export function wants(reflex: ReflexRow, event: Event, scene: Scene): boolean | Promise<boolean> {
  if (!reflex.events.includes(event.kind) && !reflex.optionalEvents?.includes(event.kind)) return false;
  if (event.kind === "tool" && reflex.tools && !reflex.tools.includes(event.tool.kind)) return false;
  return reflex.when?.(event, scene) ?? true;
}
