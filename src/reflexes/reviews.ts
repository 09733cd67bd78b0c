// What a reflex tells `install` and `doctor` about the user's set-up. It runs none of the user's commands.
import type { Layout } from "../core/slot.ts";
import type { Cap } from "../hosts/host.ts";
import { enabledReflexes } from "./table.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import { findProject, type Project } from "../state/project.ts";
import { expandHome } from "../platform/system.ts";

export interface Finding {
  /** A fault makes `doctor` exit 1. */
  level: "info" | "warning" | "fault";
  message: string;
  cure?: string;
}

export interface Subject {
  home: Home;
  config: Config;
  projects: Project[];
}

export interface ReviewModule {
  review(subject: Subject): Finding[] | Promise<Finding[]>;
  /** Entries for parts that need other than one. */
  layout?(subject: Subject, cap: Cap): Layout | Promise<Layout>;
}

/** The registered projects whose folder is still there. */
export function livingProjects(config: Config): Project[] {
  return Object.entries(config.projects).flatMap(([name, entry]) =>
    (entry.root && findProject({ ...config, projects: { [name]: entry } }, expandHome(entry.root))) || []
  );
}

export async function reviewAll(subject: Subject): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const reflex of enabledReflexes(subject.config)) {
    findings.push(...await (await reflex.review?.())?.review(subject) ?? []);
  }
  return findings;
}

/** One entry for the first part of each reflex that speaks at start or after a compaction, unless it asks otherwise. */
export async function layoutFor(subject: Subject, cap: Cap): Promise<Layout> {
  const layout: Layout = {};
  for (const reflex of enabledReflexes(subject.config)) {
    if (!reflex.events.includes("start") && !reflex.events.includes("compacted")) continue;
    layout[reflex.parts?.[0] ?? "briefing"] ??= 1;
    Object.assign(layout, await (await reflex.review?.())?.layout?.(subject, cap));
  }
  return layout;
}
