// Where the work stands in each worktree. It reads cards, and folds only what has changed since they were written.
import type { Access } from "../platform/confine.ts";
import { listFolder } from "../platform/files.ts";
import { readBranch } from "../platform/git.ts";
import { join } from "../platform/path.ts";
import { DAY, now } from "../platform/system.ts";
import type { Config } from "../state/config.ts";
import { loadFolder } from "../state/folder.ts";
import type { Home } from "../state/home.ts";
import { type Place, type Project, projectPaths, projectTitle, sharesWork } from "../state/project.ts";
import { projectFinder } from "../state/project_finder.ts";
import type { StoredRecord } from "../state/records.ts";
import { swallow } from "../state/swallow.ts";
import { cardOf } from "./card_of.ts";
import { type Card, hasEnded, isBehind, recentCards, saveCard, WORK_STATES, type WorkState } from "./cards.ts";
import { type Handoff, pendingHandoffs } from "./handoffs.ts";
import { latestWork } from "./latest.ts";
import { noticeMerge } from "./merge_watch.ts";
import { notesOf } from "./notes.ts";
import { releaseHandoffs } from "./orphaned_handoffs.ts";
import { catchUp } from "./prepare.ts";
import { isCurrent, loadPrepared } from "./prepared.ts";
import { loadThread } from "./thread.ts";
import { fingerprint } from "../platform/hash.ts";

export interface WorktreeStatus {
  project: Project;
  /** The repository's own name, also below a registered parent folder. */
  name: string;
  branch?: string;
  /** Absent where only a handoff waits. */
  card?: Card;
  state: WorkState;
  at: number;
  next?: string;
  handoffs: Handoff[];
}

interface StatusReader {
  access: Access;
  /** Most urgent first, and among equals the newest. */
  read(): Promise<WorktreeStatus[]>;
}

/** Older work is left out, unless a handoff waits. */
export const RECENT_DAYS = 30;
const CAUGHT_UP = 5;

/** Call it before confinement, keep `access`, then call `read`. With `only`, just that project's repository. */
export function statusReader(home: Home, config: Config, only?: Project): StatusReader {
  const find = projectFinder(config);
  const [projects, tried] = [new Map<string, Project>(), new Set<string>()];
  const [stored, records] = [storedIn<Card>(home, "recent"), storedIn<StoredRecord>(home, "records")];
  const places = placesOf([...stored.values()].flat(), [...records.values()].flat());
  for (const place of places.filter((each) => !only || sharesWork(each, only))) {
    const path = place.folder ?? place.worktree;
    if (tried.has(path + place.repository)) continue;
    tried.add(path + place.repository);
    // A worktree that is gone may have left handoffs to its repository.
    const project = find(path) ?? find(place.repository);
    if (project?.repository === place.repository) projects.set(project.folder ?? project.worktree, project);
  }
  const planned = [...projects.values()].map((project) => {
    releaseHandoffs(home, project);
    const cards = recentCards(home, project, stored.get(fingerprint(project.repository))).filter((card) =>
      isOfFolder(project, card)
    );
    const unended = cards.filter(({ worktree }) => worktree === project.worktree).slice(0, CAUGHT_UP)
      .filter((card) => isBehind(card) && !hasEnded(home, card));
    return { project, cards, unended };
  });
  const read = planned.flatMap(({ project, unended }) => [
    ...projectPaths(project),
    ...unended.map(({ transcript }) => transcript!),
  ]);
  return {
    access: { read, run: true },
    async read() {
      const rows: WorktreeStatus[] = [];
      for (const { project, cards, unended } of planned) {
        for (const card of unended) await swallow(home, "status", () => bringUpToDate(home, config, card));
        rows.push(...await statusOf(home, project, cards.sort((a, b) => b.at - a.at)));
      }
      return rows.sort((a, b) => urgencyOf(a) - urgencyOf(b) || b.at - a.at);
    },
  };
}

async function statusOf(home: Home, project: Project, cards: Card[]): Promise<WorktreeStatus[]> {
  const { worktree, checkout } = project;
  const branch = checkout && readBranch(checkout);
  const card = latestWork(cards, worktree, branch);
  const handoffs = pendingHandoffs(home, project).filter((handoff) => isOfFolder(project, handoff));
  const isRecent = card && now() - Math.max(card.at, card.resumed?.at ?? 0) < RECENT_DAYS * DAY;
  if (handoffs.length === 0 && (!isRecent || card.isHeadless)) return [];
  if (card && !card.state) await swallow(home, "status", () => addState(home, card));
  if (card) await noticeMerge(home, project, card);
  return [{
    project,
    name: projectTitle(project),
    branch: card?.branch ?? branch,
    card,
    state: card?.state ?? "open",
    at: card?.at ?? handoffs.at(-1)!.at,
    next: card && card.state !== "done" ? nextOf(home, card) : undefined,
    handoffs,
  }];
}

// A card of format 1 has no state.
function addState(home: Home, card: Card): void {
  const thread = loadThread(home, card.conversation);
  if (thread) saveCard(home, Object.assign(card, cardOf(home, thread)));
}

async function bringUpToDate(home: Home, { thread: { budget } }: Config, card: Card): Promise<void> {
  const prepared = loadPrepared(home, card, budget);
  if (!prepared || !await isCurrent(prepared)) await catchUp(home, card, budget);
}

function nextOf(home: Home, card: Card): string | undefined {
  const pinned = notesOf(home, card, [card.conversation], card.startedAt).findLast(({ about }) => about === "next");
  return pinned && (!card.next || pinned.at > card.at) ? pinned.text : card.next;
}

// Within one state, work with a pending handoff comes first.
function urgencyOf({ state, handoffs }: WorktreeStatus): number {
  return WORK_STATES.indexOf(state) - (handoffs.length > 0 ? 0.5 : 0);
}

/** The files of one area of the state, by subfolder: the fingerprint of a repository or worktree. */
function storedIn<T extends object>(home: Home, area: string): Map<string, T[]> {
  const folder = join(home.state, area);
  return new Map(listFolder(folder).map((name) => [name, loadFolder<T>(join(folder, name))]));
}

// Without git each folder has a row of its own.
function isOfFolder({ folder }: Project, place: Place): boolean {
  return !folder || (place.folder ?? place.worktree) === folder;
}

function placesOf(cards: Card[], records: StoredRecord[]): Place[] {
  const resumed = cards.flatMap((card) => card.resumed ? { ...card, ...card.resumed } : []);
  return [...cards, ...resumed, ...records.filter(({ kind }) => kind === "handoff")]
    .filter(({ worktree }) => typeof worktree === "string");
}
