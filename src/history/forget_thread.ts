// Forgetting one thread: its conversations, their notes, and the copies that other conversations hold of them.
import type { Access } from "../platform/confine.ts";
import type { Home } from "../state/home.ts";
import { sharesWork } from "../state/project.ts";
import { retireRecord } from "../state/records.ts";
import { cardOf } from "./card_of.ts";
import { saveCard } from "./cards.ts";
import type { Conversation } from "./conversation.ts";
import { eraseConversations } from "./erase.ts";
import { titleOf } from "./fold/goal.ts";
import { tasksOf } from "./fold/tasks.ts";
import type { Fold } from "./fold/types.ts";
import { holdsWork } from "./fold/views.ts";
import { type PromptMark, promptsOf, saveForgottenPrompts } from "./forgotten_prompts.ts";
import { workOf } from "./lineage.ts";
import type { Note } from "./notes.ts";
import { filesOf } from "./read.ts";
import { eraseCopiedPassages, keptPrompts } from "./search/forget_copies.ts";
import { advance, syncThread, threadFrom } from "./sync.ts";
import { loadThread, storedConversations, type Thread } from "./thread.ts";
import { forgottenAt } from "./tombstones.ts";

export interface ForgetPlan {
  /** How many conversations go. */
  count: number;
  title: string;
  access: Access;
  erase(): Promise<void>;
}

/** Call it before confinement, keep `access`, then call `erase`. */
export async function planForget(home: Home, target: Conversation): Promise<ForgetPlan> {
  const stored = storedConversations(home).flatMap((conversation) => loadThread(home, conversation) ?? []);
  const own = stored.find(({ conversation }) => conversation === target.conversation);
  const thread = threadFrom(own, target, forgottenAt(home, target));
  await advance(home, thread).catch(() => {}); // A transcript that cannot be read is no reason to remember.
  const { fold, lineage, notes } = workOf(home, thread);
  const doomed = [...lineage, target.conversation];
  const others = stored.filter(({ conversation }) => !doomed.includes(conversation));

  const prompts = new Map<Conversation, PromptMark[]>();
  for (const each of [...stored.filter(({ conversation }) => lineage.includes(conversation)), target]) {
    prompts.set(each, [...await promptsOf(each), ...keptPrompts(home, each.conversation)]);
  }
  const forks = await forksOf(prompts, others);
  const otherWork = others.filter((other) => other.worktree === thread.worktree && sharesWork(other, thread))
    .map((other) => other.fold).filter(holdsWork);

  return {
    count: doomed.length,
    title: titleOf(tasksOf(fold).at(-1)) ?? target.session,
    access: { read: (await Promise.all(forks.map(filesOf))).flat() },
    async erase() {
      for (const [conversation, marks] of prompts) saveForgottenPrompts(home, { ...conversation, prompts: marks });
      for (const note of notes) if (wasPinnedFor(note, fold, otherWork)) retireRecord(home, note);
      const heirs = eraseConversations(home, doomed, target.repository, forks.map(({ conversation }) => conversation));
      eraseCopiedPassages(home, prompts);
      for (const fork of forks) await syncThread(home, fork, { links: fork.links });
      // The card of a conversation that carried the work on has that work's title.
      for (const other of others) {
        if (heirs.includes(other.conversation) && !forks.includes(other)) saveCard(home, cardOf(home, other));
      }
    },
  };
}

// Nearest first. The fork of a compacted fork holds nothing of the first but in that summary.
async function forksOf(forgotten: Map<Conversation, PromptMark[]>, threads: Thread[]): Promise<Thread[]> {
  const parents = [...forgotten.keys()];
  const sessions = new Set(parents.map(({ session }) => session));
  const times = new Set([...forgotten.values()].flat().map(([at]) => at));
  // A fold keeps only the latest summary, so the one that a fork began with has to be read again.
  const openings = new Map<Thread, number | undefined>();
  for (const thread of threads) {
    const isNear = parents.some(({ host, repository }) => host === thread.host && repository === thread.repository);
    if (isNear && thread.fold.summary) openings.set(thread, (await promptsOf(thread, 1))[0]?.[0]);
  }
  const isFork = (thread: Thread) => {
    const { forkedFrom = "", summary, turns } = thread.fold;
    const ownTimes = [openings.get(thread), summary?.at, ...turns.map(({ at }) => at)];
    return sessions.has(forkedFrom) ||
      (parents.some(({ host }) => host === thread.host) && ownTimes.some((at) => at && times.has(at)));
  };
  const forks = new Set(threads.filter(isFork));
  for (const fork of forks) {
    sessions.add(fork.session);
    times.add(fork.fold.summary?.at ?? 0);
    for (const [at] of await promptsOf(fork)) times.add(at);
    for (const thread of threads.filter(isFork)) forks.add(thread);
  }
  return [...forks];
}

// A note from a terminal names no conversation. Where it may as well be for other work, it stays.
function wasPinnedFor({ conversation, at, standing }: Note, work: Fold, others: Fold[]): boolean {
  return conversation === undefined &&
    !others.some(({ startedAt, lastAt }) =>
      startedAt <= at ? startedAt > work.startedAt || lastAt > Math.min(work.lastAt, at) : standing
    );
}
