// The cards of all conversations of a project, or of every folder, across hosts.
import type { Position } from "../../core/entry.ts";
import { hostTitle } from "../../hosts/table.ts";
import { factsOf } from "../../platform/files.ts";
import { now } from "../../platform/system.ts";
import { logError } from "../../state/log.ts";
import { sharesWork } from "../../state/project.ts";
import { tidy } from "../../state/tidy.ts";
import { cardOf } from "../card_of.ts";
import { withFolder } from "../../state/records.ts";
import type { Card } from "../cards.ts";
import type { Conversation } from "../conversation.ts";
import type { TranscriptFile } from "../discover.ts";
import { applyEntry } from "../fold/fold.ts";
import { emptyFold } from "../fold/types.ts";
import { goalOf, titleOf } from "../fold/goal.ts";
import { tasksOf } from "../fold/tasks.ts";
import { HOOK_LIMIT, readEntries } from "../read.ts";
import { storedConversations } from "../thread.ts";
import { tombstonesFolder } from "../tombstones.ts";
import { type CachedCard, CardCache } from "./card_cache.ts";
import { conversationFiles, conversationIn } from "./find.ts";
import { lastActivityOf, openThread, placed } from "./open.ts";
import { idShortener } from "./short_ids.ts";
import type { Workspace } from "./workspace.ts";
import { join } from "../../platform/path.ts";
import { marksFolder } from "../../state/marks.ts";

/** Called for each file that has to be read. */
export type Progress = (done: number, total: number) => void;

interface CardQuery {
  /** Default: the repository of `workspace.here`. */
  repository?: string;
  all?: boolean;
  /** Each must occur in the goal, first request, branch, agent or id, or with `all` in the folder, in any case. */
  words?: string[];
  /** Ends the search early. No conversation still to come was active after `horizon`. */
  isEnough?(found: Card[], horizon: number): boolean;
  onProgress?: Progress;
}

const SAVE_INTERVAL_MS = 3_000;

/** Newest first, each with its `shortId`. Needs `workspace.access`. */
export async function listCards(workspace: Workspace, query: CardQuery = {}): Promise<Card[]> {
  const { home } = workspace;
  const { repository = workspace.here.repository, all = false, words = [] } = query;
  const files = await conversationFiles(home);
  const cache = new CardCache(home, new Set(files.map(({ path }) => path)));
  const stored = new Set(storedConversations(home));
  const shorten = idShortener(files.map(({ session }) => session));
  const lastErasure = factsOf(tombstonesFolder(home))?.modified;
  const found: Card[] = [];
  let savedAt = now();

  const cardIn = async (file: TranscriptFile, position: number): Promise<Card | undefined> => {
    const isStored = stored.has(file.conversation);
    const steered = isStored && factsOf(join(marksFolder(home), file.conversation))?.modified;
    const stamp = [file.size, file.modified, isStored, steered, lastErasure].join();
    const known = cache.get(file.path)?.stamp === stamp ? cache.get(file.path) : undefined;
    const conversation = known?.conversation ?? await conversationIn(home, file);
    if (!conversation) return undefined;
    const { worktree, repository: own } = placed(workspace, conversation);
    const isWanted = all || own === repository;
    let cached = known ?? { path: file.path, stamp, conversation };
    if (isWanted && !cached.card) cached = { ...cached, ...await describe(workspace, conversation) };
    if (cached !== known) {
      cache.set(cached);
      query.onProgress?.(position + 1, files.length);
    }
    if (!isWanted || !cached.card?.turns) return undefined;
    const { here } = workspace;
    const card = { ...cached.card, repository: own };
    if (!all && here.folder && own === here.repository && !sharesWork(withFolder(home, card), here)) return undefined;
    const titles = cached.positions && await titlesAt(conversation, cached.positions);
    return {
      ...cached.card,
      ...titles,
      ...conversation,
      worktree,
      repository: own,
      folder: card.folder,
      shortId: shorten(conversation.session),
    };
  };

  for (const [position, file] of files.entries()) {
    if (query.isEnough?.(found, file.modified)) break;
    const card = await cardIn(file, position).catch((error) => logError(home, `sessions: ${file.path}`, error));
    if (card && matches(card, words, all)) found.push(card);
    // An interrupted first scan need not start again.
    if (now() - savedAt > SAVE_INTERVAL_MS) {
      cache.save();
      savedAt = now();
    }
  }
  cache.save();
  return found.sort((a, b) => b.at - a.at);
}

async function describe(workspace: Workspace, conversation: Conversation): Promise<Partial<CachedCard>> {
  const thread = await openThread(workspace, conversation, HOOK_LIMIT);
  const tasks = tasksOf(thread.fold);
  const made = cardOf(workspace.home, thread);
  // A subagent's work is a part of its parent's thread.
  const turns = thread.fold.subagent ? 0 : made.turns;
  const card = { ...made, turns, at: lastActivityOf(thread), branch: made.branch && tidy(made.branch) };
  if (!conversation.unstored) return { card: { ...card, firstGoal: titleOf(tasks[0]) } };
  const openings = [tasks.at(-1), tasks[0]].flatMap((task) => goalOf(task)?.opening ?? []);
  return {
    card: { ...card, goal: undefined, outcome: undefined, next: undefined, files: [] },
    positions: [...new Set(openings)].map(({ offset, file }) => ({ offset, file })),
  };
}

async function titlesAt({ host, transcript }: Conversation, positions: Position[]): Promise<Partial<Card>> {
  const titles: (string | undefined)[] = [];
  for (const { offset, file = transcript } of positions) {
    const fold = emptyFold();
    await readEntries({ host, transcript: file }, { bytes: 0 }, (entry, position) => {
      if (position.offset > offset) return "stop";
      if (entry.kind === "prompt" && !position.file) applyEntry(fold, entry, position);
      return fold.turns.length > 0 ? "stop" : undefined;
    }, { from: offset });
    titles.push(titleOf(tasksOf(fold)[0]));
  }
  return { goal: titles[0], firstGoal: titles[1] };
}

function matches(card: Card, words: string[], inFolder: boolean): boolean {
  const { host, session, goal, firstGoal, branch, worktree } = card;
  if (words.length === 0) return true;
  const plain = (text: string) => text.normalize().toLowerCase();
  const text = plain([goal, firstGoal, branch, host, hostTitle(host), inFolder ? worktree : ""].join("\n"));
  return words.flatMap((word) => plain(word).split(/\s+/))
    .every((word) => text.includes(word) || plain(session).startsWith(word));
}
