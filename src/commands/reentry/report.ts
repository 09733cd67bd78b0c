// A re-entry as every medium receives it: layers of groups of claims, and one next action.
import type { Claim } from "./claim.ts";
import { type Depth, DEPTHS, type Dormancy } from "../../history/dormancy.ts";

export const MINDS = ["self", "human", "agent"] as const;
export const SCOPES = {
  current: "this thread",
  down: "its sub-tasks and subagents",
  sideways: "sibling threads and worktrees",
  up: "the thread it continued",
  forward: "planned steps",
} as const;

export const GROUP_TITLES = {
  "status": "Where it stopped",
  "files": "Files edited",
  "since": "In the repository since",
  "originary": "Originary",
  "primary": "Primary",
  "secondary": "Secondary",
  "auxiliary": "Auxiliary",
  "constraints": "Constraints and requests",
  "deliverables": "Deliverables",
  "decisions": "Decisions",
  "findings": "Outcomes",
  "steps": "Planned steps",
  "blockers": "Blockers",
  "dead-ends": "Dead ends",
  "timeline": "Turns",
  "subtasks": "Sub-tasks",
  "subagents": "Subagents",
  "siblings": "Sibling threads",
  "worktrees": "Other worktrees",
  "parents": "Continued from",
} as const;

export type Mind = typeof MINDS[number];
export type Scope = keyof typeof SCOPES;
export type GroupName = keyof typeof GROUP_TITLES;

export interface Group {
  name: GroupName;
  /** None means a gap, which is named once with the others. */
  claims: Claim[];
}

export interface Layer {
  name: "state" | "objectives" | "ahead" | "timeline" | Exclude<Scope, "current">;
  title: string;
  icon: string;
  /** The least depth that shows it. */
  depth: Depth;
  groups: Group[];
}

export interface Reentry {
  thread: {
    id: string;
    host: string;
    branch?: string;
    folder?: string;
    transcript?: string;
    startedAt: number;
    lastActive: number;
    turns: number;
    compactions: number;
  };
  /** Milliseconds since it was last active. */
  age: number;
  dormancy: Dormancy;
  depth: Depth;
  mind: Mind;
  scope: Scope;
  origin?: Claim;
  gaps: string[];
  /** Includes the layers below `depth`, which the HTML page shows collapsed. */
  layers: Layer[];
  /** Whether the depth was asked for by name. A page that is passed on must then hold nothing deeper. */
  isDepthChosen: boolean;
  menu: boolean;
  /** Groups to show whole. */
  expanded: readonly GroupName[];
  /** There is no source when nothing recorded says what to do. */
  next: Pick<Claim, "text"> & Partial<Claim>;
}

const GROUP_LIMIT = 7;

export function reaches(depth: Depth, least: Depth): boolean {
  return DEPTHS.indexOf(depth) >= DEPTHS.indexOf(least);
}

export function shownLayers({ layers, depth }: Reentry): Layer[] {
  return layers.filter((layer) => reaches(depth, layer.depth));
}

/** Drops the empty layers and groups. The tree of objectives keeps its first two groups, which give it its shape. */
export function withoutGaps(layers: Layer[]): Layer[] {
  return layers.filter(({ groups }) => groups.some(({ claims }) => claims.length > 0)).map((layer) => ({
    ...layer,
    groups: layer.groups.filter(({ claims }, at) => claims.length > 0 || (layer.name === "objectives" && at < 2)),
  }));
}

/** The most important few, in their own order, and the rest. */
export function foremost(claims: Claim[], limit: number = GROUP_LIMIT): { shown: Claim[]; rest: Claim[] } {
  const weightOf = ({ weight = Number.MAX_SAFE_INTEGER }: Claim) => weight;
  const kept = new Set(claims.toSorted((a, b) => weightOf(b) - weightOf(a) || 0).slice(0, limit));
  return { shown: claims.filter((claim) => kept.has(claim)), rest: claims.filter((claim) => !kept.has(claim)) };
}

/** The label and the gist, or the whole text if there is no gist. */
export function inBrief(claim: Claim): string {
  return labelled({ ...claim, text: claim.gist ?? claim.text });
}

export function labelled({ label, text }: Reentry["next"]): string {
  return label ? `${label}: ${text}` : text;
}
