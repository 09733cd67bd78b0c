// From a request to a report. Take `workspaceOf` and `accessFor` first, confine, call `reenter`, then pick a medium.
import { UsageError } from "../../platform/errors.ts";
import type { Access } from "../../platform/confine.ts";
import { factsOf } from "../../platform/files.ts";
import { now, tildePath } from "../../platform/system.ts";
import { tidy } from "../../state/tidy.ts";
import type { Card } from "../../history/cards.ts";
import type { Conversation } from "../../history/conversation.ts";
import { turnCount } from "../../history/fold/views.ts";
import { type Depth, dormancyOf } from "../../history/dormancy.ts";
import { ownSessions } from "../agent_shell.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import { conversationAt, conversationWithId, existingPath } from "../../history/search/find.ts";
import { nextAction } from "./next_action.ts";
import type { GroupName, Layer, Mind, Reentry, Scope } from "./report.ts";
import { scopeLayer } from "./scopes.ts";
import { aheadLayer, objectivesLayer, originOf, stateLayer, timelineLayer } from "./layers.ts";
import { listCards, type Progress } from "../../history/search/catalogue.ts";
import type { Workspace } from "../../history/search/workspace.ts";

export interface ReentryRequest {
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
export function accessFor(workspace: Workspace, { session = "" }: ReentryRequest): Access {
  const named = existingPath(workspace.folder, session);
  return { read: [...workspace.access.read ?? [], ...(named ? [named] : [])], run: true };
}

/** Throws a UsageError when there is no such thread. */
export async function reenter(workspace: Workspace, request: ReentryRequest): Promise<Reentry> {
  const { mind = "self", scope = "current", expand = [], onProgress } = request;
  const evidence = await gatherEvidence(workspace, await chooseConversation(workspace, request), onProgress);
  const { thread: { session, host, worktree, transcript, fold }, lastActive, branch, gaps } = evidence;
  const age = lastActive ? Math.max(0, now() - lastActive) : 0;
  const dormancy = dormancyOf(age, mind === "human");
  const depth = !request.depth || request.depth === "auto" ? dormancy.depth : request.depth;
  const layers = scope === "current"
    ? layersOf(evidence, depth)
    : [objectivesLayer(evidence, false), await scopeLayer(scope, workspace, evidence, onProgress)];
  const { startedAt, compactions } = fold;
  const turns = turnCount(fold);
  const folder = tidy(worktree) || undefined;
  return {
    thread: { id: tidy(session), host, branch, folder, transcript, startedAt, lastActive, turns, compactions },
    age,
    dormancy,
    depth,
    mind,
    scope,
    gaps,
    layers,
    isDepthChosen: request.depth === depth,
    origin: originOf(evidence),
    menu: request.menu === true || depth === "full",
    expanded: expand,
    next: nextAction(evidence),
  };
}

function layersOf(evidence: Evidence, depth: Depth): Layer[] {
  const layers = [
    stateLayer(evidence, depth),
    objectivesLayer(evidence, true),
    aheadLayer(evidence),
    timelineLayer(evidence),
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

async function chooseConversation(
  workspace: Workspace,
  { session, onProgress }: ReentryRequest,
): Promise<Conversation> {
  const { home, folder, here } = workspace;
  if (session !== undefined) {
    const path = existingPath(folder, session);
    // A folder called `db` must not hide the session whose id starts so.
    const isId = !path || (factsOf(path)?.kind === "folder" && /^[\da-f-]+$/.test(session));
    return isId ? conversationWithId(home, session) : conversationAt(home, path);
  }
  const own = ownSessions();
  const isOther = (card: Card) => !own.includes(card.session);
  const isBest = (thread: Card) => isOther(thread) && thread.work && thread.worktree === here.worktree;
  const isEnough = (found: Card[], horizon: number) => found.some((thread) => isBest(thread) && thread.at >= horizon);
  const others = (await listCards(workspace, { isEnough, onProgress })).filter(isOther);
  const latest = others.find(isBest) ?? others.find(({ work }) => work) ?? others[0];
  if (latest) return latest;
  throw new UsageError(
    `No ${own.length > 0 ? "other " : ""}thread of ${tildePath(here.repository)} was found. ` +
      "Name one with --session ID or --session PATH; rouse sessions --all lists them.",
  );
}
