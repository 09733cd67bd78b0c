// Reads what a conversation's transcript has gained, in its own hook.
import type { Outcome, Reaction, Scene, Section } from "../../core/reflex.ts";
import { type Card, cardFile, ENDED_MARK } from "../../history/cards.ts";
import { changesSince } from "../../history/changes.ts";
import { inheritFromParent } from "../../history/lineage.ts";
import { prepare } from "../../history/prepare.ts";
import { discardPrepared, type Prepared } from "../../history/prepared.ts";
import { HOOK_LIMIT } from "../../history/read.ts";
import { type SyncOptions, syncThread } from "../../history/sync.ts";
import { leftOff, loadThread } from "../../history/thread.ts";
import { conversationKey } from "../../state/marks.ts";
import type { Access } from "../../platform/confine.ts";
import { type Project, projectPaths } from "../../state/project.ts";
import { filesToRead, type Own, ownConversation } from "../../history/own_conversation.ts";
import { noticeMerge } from "../../history/merge_watch.ts";
import { load } from "../../state/store.ts";
import { swallow } from "../../state/swallow.ts";
import { markOverlaps } from "./overlap.ts";

function optionsFor({ links }: Own, project: Project, reply?: string): SyncOptions {
  return { limit: HOOK_LIMIT, links, live: { project, reply } };
}

export async function save({ home, config }: Scene, project: Project, own: Own, reply?: string): Promise<Prepared> {
  return (await prepare(home, own, config.thread.budget, optionsFor(own, project, reply))).prepared;
}

export async function afterReply(scene: Scene, project: Project, known?: Card, reply?: string): Promise<Reaction> {
  const own = scene.once(ownConversation);
  return {
    access: await accessFor(scene, project, known),
    async run() {
      await save(scene, project, own, reply);
      await lookAhead(scene, project);
      return undefined;
    },
  };
}

export async function resume(scene: Scene, project: Project, known?: Card): Promise<Reaction> {
  const own = scene.once(ownConversation);
  return { access: await accessFor(scene, project, known), run: () => tellNews(scene, project, own) };
}

async function accessFor(scene: Scene, project: Project, known?: Card): Promise<Access> {
  return { read: [...projectPaths(project), ...await filesToRead(scene, known)], run: true };
}

/** What a later start or prompt would otherwise have to find out. */
async function lookAhead({ home, conversation }: Scene, project: Project): Promise<void> {
  const card = load<Card>(cardFile(home, { repository: project.repository, conversation }));
  if (!card) return;
  await swallow(home, "overlap", () => markOverlaps(home, card));
  await noticeMerge(home, project, card);
}

/** A resumed conversation holds its own history; only what changed meanwhile is news. */
async function tellNews(scene: Scene, project: Project, own: Own): Promise<Outcome> {
  const { home, host, marks } = scene;
  const thread = await syncThread(home, own, optionsFor(own, project));
  marks.delete(ENDED_MARK);
  const parent = thread.fold.forkedFrom && loadThread(home, conversationKey(host.name, thread.fold.forkedFrom));
  if (parent) {
    inheritFromParent(home, thread, parent);
    discardPrepared(home, thread.conversation);
  }
  const changes = await changesSince(leftOff(thread, thread.fold), project);
  const heading = "[Rouse] Since this conversation was last active:";
  const sections: Section[] = changes.length > 0
    ? [{ part: "thread", heading, body: `- ${changes.join("\n- ")}` }]
    : [];
  return await (await import("./tell.ts")).withStandingNotes(scene, project, { sections }, thread.fold.startedAt);
}
