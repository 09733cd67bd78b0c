// From a request to a report. Take `settingOf` and `accessFor` first, confine, call `reenter`, then pick a medium.
import { UsageError } from "../../platform/errors.ts";
import type { Access } from "../../platform/confine.ts";
import { factsOf } from "../../platform/files.ts";
import { now, tildePath } from "../../platform/system.ts";
import { tidy } from "./claim.ts";
import { type Depth, dormancyOf } from "../../history/dormancy.ts";
import { type Evidence, gatherEvidence, quoted } from "./evidence.ts";
import { existingPath, type Lead, leadAt, leadWithId } from "../../history/search/leads.ts";
import { nextAction } from "./next_action.ts";
import type { GroupName, Mind, Report, Scope, Section } from "./report.ts";
import { scopeSection } from "./scopes.ts";
import { aheadSection, objectivesSection, stateSection, timelineSection } from "./sections.ts";
import { type Listed, listThreads, ownSessions, type Progress } from "../../history/search/sessions.ts";
import type { Setting } from "../../history/search/setting.ts";

export interface Request {
  /** An id, the start of one, or a path. Default: the latest here with real work, other than the caller's own. */
  session?: string;
  depth?: Depth | "auto";
  mind?: Mind;
  scope?: Scope;
  menu?: boolean;
  expand?: readonly GroupName[];
  onProgress?: Progress;
}

/** Without `run` all still works, but the commits made since are left out. */
export function accessFor(setting: Setting, { session = "" }: Request = {}): Access {
  const named = existingPath(setting.folder, session);
  return { read: [...setting.access.read ?? [], ...(named ? [named] : [])], run: true };
}

/** Throws a UsageError when there is no such thread. */
export async function reenter(setting: Setting, request: Request = {}): Promise<Report> {
  const { mind = "self", scope = "current", expand = [], onProgress } = request;
  const evidence = await gatherEvidence(setting, await chooseLead(setting, request), onProgress);
  const { thread: { session, host, worktree, transcript, fold }, digest, lastActive, branch, gaps } = evidence;
  const age = lastActive ? Math.max(0, now() - lastActive) : 0;
  const dormancy = dormancyOf(age, mind === "human");
  const depth = !request.depth || request.depth === "auto" ? dormancy.depth : request.depth;
  const sections = scope === "current"
    ? layersOf(evidence, depth, mind)
    : [objectivesSection(evidence, mind, false), await scopeSection(scope, setting, evidence, onProgress)];
  const { startedAt, turns, compactions } = fold;
  const folder = tidy(worktree) || undefined;
  return {
    thread: { id: tidy(session), host, branch, folder, transcript, startedAt, lastActive, turns, compactions },
    ...{ age, dormancy, depth, mind, scope, gaps, sections },
    origin: digest.origin && quoted(evidence, digest.origin),
    menu: request.menu === true || depth === "full",
    expanded: expand,
    next: nextAction(evidence),
  };
}

function layersOf(evidence: Evidence, depth: Depth, mind: Mind): Section[] {
  const layers = [
    stateSection(evidence, depth),
    objectivesSection(evidence, mind, true),
    aheadSection(evidence),
    timelineSection(evidence),
  ];
  if (!evidence.thin) return layers;
  // One line already says that the evidence is thin: a page of gaps would add nothing.
  return layers
    .map((layer) => ({
      ...layer,
      groups: layer.groups.filter(({ name, claims }) => claims[0] || name === "originary"),
    }))
    .filter(({ groups }) => groups.length > 0);
}

async function chooseLead(setting: Setting, { session, onProgress }: Request): Promise<Lead> {
  const { home, folder, here } = setting;
  if (session !== undefined) {
    const path = existingPath(folder, session);
    // A folder called `db` must not hide the session whose id starts so.
    const isId = !path || (factsOf(path)?.kind === "folder" && /^[\da-f-]+$/.test(session));
    return isId ? leadWithId(home, session) : leadAt(home, path);
  }
  const own = ownSessions();
  const isOther = ({ lead }: Listed) => !own.includes(lead.session);
  const isBest = (thread: Listed) => isOther(thread) && thread.work && thread.worktree === here.worktree;
  const isEnough = (found: Listed[], horizon: number) => found.some((thread) => isBest(thread) && thread.at >= horizon);
  const others = (await listThreads(setting, { isEnough, onProgress })).filter(isOther);
  const latest = others.find(isBest) ?? others.find(({ work }) => work) ?? others[0];
  if (latest) return latest.lead;
  throw new UsageError(
    `No ${own.length > 0 ? "other " : ""}thread of ${tildePath(here.repository)} was found. ` +
      "Name one with --session ID or --session PATH; rouse sessions --all lists them.",
  );
}
