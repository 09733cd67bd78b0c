// What `install` and `doctor` tell the user about their set-up.
import { messageOf } from "../platform/text.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import type { Adapter } from "./host.ts";
import type { Section } from "./reflex.ts";
import type { Moment } from "./slot.ts";

export interface Finding {
  /** A fault makes `doctor` exit 1. */
  level: "info" | "warning" | "fault";
  message: string;
  cure?: string;
}

export interface Installation {
  home: Home;
  config: Config;
  projects: Project[];
}

/** What a reflex's `review.ts` exports. It runs none of the user's commands. */
export interface ReviewModule {
  review(installation: Installation): Finding[] | Promise<Finding[]>;
  /** What it would deliver at that moment, for each project. `install` sizes the entries by it. */
  sections?(installation: Installation, moment: Moment, host: Adapter): Section[][] | Promise<Section[][]>;
}

export function fault(message: string, cure: string): Finding {
  return { level: "fault", message, cure };
}

export function warning(message: string, cure: string): Finding {
  return { level: "warning", message, cure };
}

/** Many entries share one cause, which is told once. */
export function distinct(findings: Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [`${finding.message}\n${finding.cure}`, finding])).values()];
}

/** One file that cannot be read must not cost the rest of the report. */
export async function attempt(what: string, check: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    return [unchecked(what, error)];
  }
}

export function unchecked(what: string, error: unknown): Finding {
  return fault(`${what} could not be checked: ${messageOf(error)}.`, "Repair or remove the file that this names.");
}
