// All that was persisted about one thread.
import { archivedHandoffs, pendingHandoffs } from "../../history/handoffs.ts";
import { factsOf } from "../../platform/files.ts";
import { plural } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import { describeAnchor } from "../../history/anchor.ts";
import { type Digest, digestOf, holdsWork, weighed } from "../../history/fold/digest.ts";
import type { Quote, Source } from "../../core/entry.ts";
import type { Fold } from "../../history/fold/fold.ts";
import { type Note, workOf } from "../../history/lineage.ts";
import type { Passage } from "../../history/fold/passages.ts";
import { branchOf, type Thread } from "../../history/thread.ts";
import { type Claim, type Provenance, tidy } from "./claim.ts";
import { type Lead, storedLead } from "../../history/search/leads.ts";
import { lastActivityOf, openThread } from "../../history/search/open.ts";
import { type Paper, readPapers, type Topic } from "./papers.ts";
import { repositoryClaims } from "./repository.ts";
import { listThreads, type Progress } from "../../history/search/sessions.ts";
import type { Setting } from "../../history/search/setting.ts";

export interface Evidence {
  thread: Thread;
  /** With what the thread inherited. */
  fold: Fold;
  digest: Digest;
  /** The sentences that the digest was made of. */
  passages: Passage[];
  /** The conversations that it continues, oldest first. */
  lineage: string[];
  lastActive: number;
  branch?: string;
  /** Absent when its folder is on another machine, or in no project. */
  project?: Project;
  notes: Note[];
  /** Oldest first. Those that a conversation has taken up are `done`. */
  handoffs: Claim[];
  papers: Paper[];
  changes: Claim[];
  /** Whether there is no real work in it. */
  thin: boolean;
  /** What the reader should know is missing. */
  gaps: string[];
  sourceOf(source: Source): Provenance;
}

interface Handoff {
  at: number;
  conversation?: string;
  claim: Claim;
}

/** A few seconds of folding. */
const FOLD_LIMIT = 512 << 20;

export async function gatherEvidence(setting: Setting, lead: Lead, onProgress?: Progress): Promise<Evidence> {
  const { home } = setting;
  const thread = await openThread(setting, lead, FOLD_LIMIT);
  const { fold, lineage, notes } = workOf(home, thread);
  const lastActive = lastActivityOf(thread);
  const around = setting.projectOf(thread.worktree);
  const project = around?.worktree === thread.worktree ? around : undefined;
  const branch = tidy(branchOf(thread) ?? "") || undefined;

  const { papers, problems } = project ? readPapers(project) : { papers: [], problems: [] };
  const handoffs = handoffsAround(home, thread, fold.startedAt);
  const mayBeOthers = papers.length + handoffs.length + notes.length > 0;
  const until = mayBeOthers ? await startOfLaterWork(setting, thread, onProgress) : Infinity;
  const isOwn = ({ conversation = "", at }: { conversation?: string; at: number }) =>
    at < until || [...lineage, thread.conversation].includes(conversation);
  const ownPapers = papers.filter((paper) => paper.session?.includes(thread.session) || isOwn(paper));

  const thin = !holdsWork(fold) && ownPapers.length === 0;
  return {
    ...{ thread, fold, lineage, lastActive, branch, project, thin },
    notes: notes.filter(isOwn),
    digest: digestOf(fold),
    passages: weighed(fold).passages,
    handoffs: handoffs.filter(isOwn).map(({ claim }) => claim),
    papers: ownPapers,
    changes: project ? await repositoryClaims(thread, fold, project, lastActive) : [],
    gaps: [...gapsOf(thread, thin, project), ...problems],
    sourceOf({ conversation, offset, at }) {
      const { transcript, session } = (conversation && storedLead(home, conversation)) ||
        (conversation ? { transcript: undefined, session: conversation } : thread);
      return { kind: "transcript", path: transcript, offset, ref: session, at };
    },
  };
}

export function quoted({ sourceOf }: Evidence, quote: Quote & { weight?: number }, label?: string): Claim {
  return { text: quote.text, source: sourceOf(quote), weight: quote.weight, label };
}

/** What someone took the trouble to pin outranks all that was only said. */
export function pinned({ notes, project }: Evidence, about: Note["about"]): Claim[] {
  return notes.filter((note) => note.about === about).map(({ text, anchor, id, at }) => ({
    label: "Note",
    text: tidy(anchor && project ? `${text} (${describeAnchor(anchor, project.worktree)})` : text, 2_000),
    source: { kind: "note", ref: id, at },
    weight: Infinity,
  }));
}

export function inPapers({ papers }: Evidence, topic: Topic): Claim[] {
  return papers.flatMap(({ name, claims }) => claims[topic]?.map((claim) => ({ ...claim, label: `In ${name}` })) ?? []);
}

function handoffsAround(home: Home, thread: Thread, startedAt: number): Handoff[] {
  const archived = archivedHandoffs(home, thread).at(-1);
  const history = archived && archived.at >= startedAt ? [{ ...archived, id: undefined }] : [];
  const kept = [...history, ...pendingHandoffs(home, thread)];
  return kept.map(({ id, text, at, conversation }) => {
    const claim: Claim = { label: "Handoff", text: tidy(text, 4_000), source: { kind: "handoff", ref: id, at } };
    const takenUp = id === undefined;
    return { at, conversation, claim: takenUp ? { ...claim, label: "Handoff, since taken up", state: "done" } : claim };
  });
}

// Notes, handoffs and papers belong to a worktree. What was written after other work began there is about that work.
async function startOfLaterWork(setting: Setting, thread: Thread, onProgress?: Progress): Promise<number> {
  const at = lastActivityOf(thread);
  const isEnough = (_: unknown, horizon: number) => horizon < at;
  const others = await listThreads(setting, { repository: thread.repository, isEnough, onProgress });
  return others
    .filter(({ lead, worktree }) => worktree === thread.worktree && lead.conversation !== thread.conversation)
    .reduce((first, { work, startedAt }) => work && startedAt > at ? Math.min(first, startedAt) : first, Infinity);
}

function gapsOf(
  { fold, partial, transcript, cursor, forgottenAt }: Thread,
  thin: boolean,
  project?: Project,
): string[] {
  const gaps: string[] = [];
  if (thin) gaps.push(`The evidence is thin (${plural(fold.turns, "request")}, little work), so this answer is short.`);
  if (partial) gaps.push("The transcript is very large, so only its start and its end were read.");
  else if (transcript && cursor < (factsOf(transcript)?.size ?? 0)) {
    gaps.push("The transcript's last record is cut short.");
  }
  if (!transcript) gaps.push("The transcript is gone from its host's folder: this is what Rouse had kept of it.");
  if (forgottenAt && fold.turns === 0) gaps.push("What it held was erased with rouse forget.");
  if (!project && !thin) gaps.push("Its folder is not a project here, so nothing was checked against git.");
  return gaps;
}
