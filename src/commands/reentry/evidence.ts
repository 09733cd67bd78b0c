// All that was persisted about one thread.
import { archivedHandoffs, pendingHandoffs } from "../../history/handoffs.ts";
import { factsOf } from "../../platform/files.ts";
import { oneLine, plural } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import { anchorChecker } from "../../history/anchor.ts";
import { type Goal, goalOf } from "../../history/fold/goal.ts";
import { type Task, tasksOf } from "../../history/fold/tasks.ts";
import { holdsWork, turnCount } from "../../history/fold/views.ts";
import { shorten } from "../../history/fold/worth.ts";
import type { Quote, Source } from "../../core/entry.ts";
import type { Fold } from "../../history/fold/types.ts";
import { workOf } from "../../history/lineage.ts";
import type { Note } from "../../history/notes.ts";
import type { Conversation } from "../../history/conversation.ts";
import { branchOf, type Thread } from "../../history/thread.ts";
import type { Claim, Provenance } from "./claim.ts";
import { tidy } from "../../state/tidy.ts";
import { storedConversation } from "../../history/search/find.ts";
import { lastActivityOf, openThread } from "../../history/search/open.ts";
import { readStateFiles, type StateFile, type StateTopic } from "./state_files.ts";
import { repositoryClaims } from "./repository.ts";
import { listCards, type Progress } from "../../history/search/catalogue.ts";
import type { Workspace } from "../../history/search/workspace.ts";

export interface Evidence {
  thread: Thread;
  /** With what the thread inherited. */
  fold: Fold;
  /** Oldest first. The last is the task in hand. */
  tasks: Task[];
  goal?: Goal;
  /** The conversations that it continues, oldest first. */
  lineage: string[];
  lastActive: number;
  branch?: string;
  /** Absent when its folder is on another machine, or in no project. */
  project?: Project;
  notes: Note[];
  /** Oldest first. A handoff that a conversation has taken up is `done`. */
  handoffs: Claim[];
  stateFiles: StateFile[];
  changes: Claim[];
  /** Whether there is no real work in it. */
  thin: boolean;
  /** What the reader should know is missing. */
  gaps: string[];
  sourceOf(source: Source): Provenance;
}

interface HandoffClaim {
  at: number;
  conversation?: string;
  claim: Claim;
}

/** A few seconds of folding. */
const FOLD_LIMIT = 512 << 20;
const GIST_LENGTH = 300;

export async function gatherEvidence(
  workspace: Workspace,
  found: Conversation,
  onProgress?: Progress,
): Promise<Evidence> {
  const { home } = workspace;
  const thread = await openThread(workspace, found, FOLD_LIMIT);
  const { fold, lineage, notes } = workOf(home, thread);
  const lastActive = lastActivityOf(thread);
  const around = workspace.projectOf(thread.worktree);
  const project = around?.worktree === thread.worktree ? around : undefined;
  const branch = tidy(branchOf(thread) ?? "") || undefined;

  const { stateFiles, problems } = project ? readStateFiles(project) : { stateFiles: [], problems: [] };
  const handoffs = handoffsAround(home, thread, fold.startedAt);
  const mayBeOthers = stateFiles.length + handoffs.length + notes.length > 0;
  const until = mayBeOthers ? await startOfLaterWork(workspace, thread, onProgress) : Infinity;
  const isOwn = ({ conversation = "", at }: { conversation?: string; at: number }) =>
    at < until || [...lineage, thread.conversation].includes(conversation);
  const ownFiles = stateFiles.filter((file) => file.session?.includes(thread.session) || isOwn(file));

  const tasks = tasksOf(fold);
  const thin = !holdsWork(fold) && ownFiles.length === 0;
  return {
    thread,
    fold,
    lineage,
    lastActive,
    branch,
    project,
    thin,
    notes: notes.filter(isOwn),
    tasks,
    goal: goalOf(tasks.at(-1)),
    handoffs: handoffs.filter(isOwn).map(({ claim }) => claim),
    stateFiles: ownFiles,
    changes: project ? await repositoryClaims(thread, fold, project, lastActive) : [],
    gaps: [...gapsOf(thread, thin, project), ...problems],
    sourceOf({ conversation, offset, file, at }) {
      const { transcript, session } = (conversation && storedConversation(home, conversation)) ||
        (conversation ? { transcript: undefined, session: conversation } : thread);
      return { kind: "transcript", path: file ?? transcript, offset, ref: session, at };
    },
  };
}

export function quoted({ sourceOf }: Evidence, quote: Quote, label?: string): Claim {
  const gist = quote.text.length > GIST_LENGTH ? oneLine(shorten(quote.text, GIST_LENGTH)) : undefined;
  return { text: oneLine(quote.text), gist, source: sourceOf(quote), label };
}

/** The pinned notes of one kind. They outrank quotes from the conversation. */
export function pinned({ notes, project }: Evidence, about: Note["about"]): Claim[] {
  return notes.filter((note) => note.about === about).map(({ text, anchor, id, at }) => ({
    label: "Note",
    text: tidy(anchor && project ? `${text} (${anchorChecker(project.worktree)(anchor)})` : text, 2_000),
    source: { kind: "note", ref: id, at },
    weight: Infinity,
  }));
}

export function inStateFiles({ stateFiles }: Evidence, topic: StateTopic): Claim[] {
  return stateFiles.flatMap(({ name, claims }) =>
    claims[topic]?.map((claim) => ({ ...claim, label: `In ${name}` })) ?? []
  );
}

function handoffsAround(home: Home, thread: Thread, startedAt: number): HandoffClaim[] {
  const archived = archivedHandoffs(home, thread).at(-1);
  const history = archived && archived.at >= startedAt ? [{ ...archived, id: undefined }] : [];
  const kept = [...history, ...pendingHandoffs(home, thread)];
  return kept.map(({ id, text, at, conversation }) => {
    const claim: Claim = { label: "Handoff", text: tidy(text, 4_000), source: { kind: "handoff", ref: id, at } };
    const takenUp = id === undefined;
    return { at, conversation, claim: takenUp ? { ...claim, label: "Handoff, since taken up", state: "done" } : claim };
  });
}

// Notes, handoffs and state files belong to a worktree. What was written after other work began there is about that work.
async function startOfLaterWork(workspace: Workspace, thread: Thread, onProgress?: Progress): Promise<number> {
  const at = lastActivityOf(thread);
  const isEnough = (_: unknown, horizon: number) => horizon < at;
  const others = await listCards(workspace, { repository: thread.repository, isEnough, onProgress });
  return others
    .filter(({ conversation, worktree }) => worktree === thread.worktree && conversation !== thread.conversation)
    .reduce((first, { work, startedAt }) => work && startedAt > at ? Math.min(first, startedAt) : first, Infinity);
}

function gapsOf(
  { fold, partial, transcript, bytes, forgottenAt }: Thread,
  thin: boolean,
  project?: Project,
): string[] {
  const gaps: string[] = [];
  if (thin) {
    gaps.push(`The evidence is thin (${plural(turnCount(fold), "request")}, little work), so this answer is short.`);
  }
  if (partial) gaps.push("The transcript is very large, so only its start and its end were read.");
  else if (transcript && bytes < (factsOf(transcript)?.size ?? 0)) {
    gaps.push("The transcript's last record is cut short.");
  }
  if (!transcript) gaps.push("The transcript is gone from its host's folder: this is what Rouse had kept of it.");
  if (forgottenAt && turnCount(fold) === 0) gaps.push("What it held was erased with rouse forget.");
  if (!project && !thin) gaps.push("Its folder is not a project here, so nothing was checked against git.");
  return gaps;
}
