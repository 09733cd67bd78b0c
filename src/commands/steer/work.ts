// What `goal`, `done` and `resume` do, for the commands and for the MCP tools alike.
import { renderWhole } from "../../core/fit.ts";
import { ownBrief } from "../../history/briefs.ts";
import { renewCards } from "../../history/carry_on.ts";
import { type Card, recentCards } from "../../history/cards.ts";
import type { Conversation } from "../../history/conversation.ts";
import { latestWorkIn } from "../../history/latest.ts";
import { prepare } from "../../history/prepare.ts";
import { GOAL_LIMIT } from "../../history/render.ts";
import { steer } from "../../history/steering.ts";
import { syncThread } from "../../history/sync.ts";
import { loadThread, type Thread } from "../../history/thread.ts";
import { UsageError } from "../../platform/errors.ts";
import { realPath } from "../../platform/files.ts";
import { linkedWorktrees } from "../../platform/git_worktrees.ts";
import { isWithin } from "../../platform/path.ts";
import { now, tildePath } from "../../platform/system.ts";
import type { Home } from "../../state/home.ts";
import { placeOf, type Project, sharesWork } from "../../state/project.ts";
import { tidy } from "../../state/tidy.ts";
import { requireConfig } from "../../cli/context.ts";
import type { Config } from "../../state/config.ts";
import { ownCard } from "../agent_shell.ts";

/** Throws when the thread is switched off, since nothing that was said may be stored then. */
export async function configWithThread(home: Home): Promise<Config> {
  const config = await requireConfig(home);
  if (config.reflexes.thread !== false) return config;
  throw new UsageError("The thread reflex is off, so Rouse keeps no work. To switch it on: rouse install --only all");
}

/** The calling agent's own conversation, else the work that a start here would pick up. Throws if there is none. */
export function currentWork(home: Home, project: Project, own?: Card): Card {
  const cards = recentCards(home, project);
  const { worktree } = project;
  const card = own ?? ownCard(cards) ?? latestWorkIn(cards, project) ??
    cards.find((each) => each.worktree === worktree);
  if (card) return card;
  throw new UsageError('There is no work here yet. To leave word for the first conversation: rouse handoff "TEXT"');
}

export function goalText(typed: string): string {
  const text = tidy(typed, GOAL_LIMIT + 1);
  if (text === "") throw new UsageError('The goal is empty. Give it as in: rouse goal "Ship the CSV export"');
  if (text.length > GOAL_LIMIT || typed.length > 2 * GOAL_LIMIT || (text.endsWith("…") && !typed.includes("…"))) {
    throw new UsageError(`The goal is over ${GOAL_LIMIT} characters. Shorten it, and pin the details with rouse note.`);
  }
  return text;
}

/** An empty text gives the goal back to the conversation's own words. */
export function setGoal(home: Home, work: Card, text: string, byAgent: boolean): void {
  steer(home, work.conversation, "goal", { at: now(), text, byAgent: byAgent || undefined });
  renewCards(home, work);
}

/** Folds and stores the conversation's thread. Needs to read its transcript. */
export async function threadToResume(home: Home, older: Conversation): Promise<Thread> {
  const thread = await syncThread(home, older);
  if (thread.fold.turns.length === 0 || thread.fold.subagent) {
    throw new UsageError(`Session ${older.session} holds no work to carry on. rouse sessions lists those that do.`);
  }
  if (loadThread(home, older.conversation)) return thread;
  throw new Error(`That thread cannot be stored from here. Run rouse resume ${older.session} at a terminal.`);
}

/** The conversation with its place. Throws for another project's, whose words must not cross over by a mistyped id. */
export function requireOfProject(found: Conversation, project: Project): Conversation {
  if (!found.unstored && sharesWork(found, project)) return found;
  const began = realPath(found.worktree) ?? found.worktree;
  const worktree = [project.worktree, project.repository, ...linkedWorktrees(project.checkout)]
    .filter((each) => found.unstored && isWithin(each, began)).sort((a, b) => b.length - a.length)[0];
  const placed = { ...found, ...placeOf({ ...project, worktree: worktree ?? "", folder: project.folder && began }) };
  if (worktree && sharesWork(placed, project)) return { ...placed, unstored: undefined };
  throw new UsageError(
    `Session ${found.session} belongs to ${tildePath(found.folder ?? found.worktree)}, not to this project. ` +
      "Run this there, or bring it here with rouse export and rouse import.",
  );
}

/** As an agent would get it after a compaction. */
export async function threadText(home: Home, config: Config, project: Project, work: Conversation): Promise<string> {
  const section = await ownBrief(home, config, project, (await prepare(home, work, config.thread.budget)).prepared);
  return section ? renderWhole([section]) : "";
}
