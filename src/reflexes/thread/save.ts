// Reads what a conversation's transcript has gained, in its own hook.
import type { Outcome, Scene } from "../../core/reflex.ts";
import { ENDED_MARK } from "../../history/cards.ts";
import { changesSince } from "../../history/changes.ts";
import { inheritFromParent } from "../../history/lineage.ts";
import { prepare } from "../../history/prepare.ts";
import { discardPrepared, type Prepared } from "../../history/prepared.ts";
import { HOOK_LIMIT } from "../../history/read.ts";
import { type SyncOptions, syncThread } from "../../history/sync.ts";
import { leftOff, loadThread } from "../../history/thread.ts";
import { conversationKey } from "../../state/marks.ts";
import type { Project } from "../../state/project.ts";
import type { Own } from "../../history/own_conversation.ts";

function optionsFor({ links }: Own, project: Project, reply?: string): SyncOptions {
  return { limit: HOOK_LIMIT, links, live: { project, reply } };
}

export async function save({ home, config }: Scene, project: Project, own: Own, reply?: string): Promise<Prepared> {
  return (await prepare(home, own, config.thread.budget, optionsFor(own, project, reply))).prepared;
}

/** A resumed conversation holds its own history; only what changed meanwhile is news. */
export async function resume({ home, host, marks }: Scene, project: Project, own: Own): Promise<Outcome> {
  const thread = await syncThread(home, own, optionsFor(own, project));
  marks.delete(ENDED_MARK);
  const parent = thread.fold.forkedFrom && loadThread(home, conversationKey(host.name, thread.fold.forkedFrom));
  if (parent) {
    inheritFromParent(home, thread, parent);
    discardPrepared(home, thread.conversation);
  }
  const changes = await changesSince(leftOff(thread, thread.fold), project);
  const heading = "[Rouse] Since this conversation was last active:";
  return { sections: changes.length > 0 ? [{ part: "thread", heading, body: `- ${changes.join("\n- ")}` }] : [] };
}
