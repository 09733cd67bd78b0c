// What the thread reflex does at each event, once there is something to do.
import type { Event } from "../../core/event.ts";
import type { Reaction, Scene, Section } from "../../core/reflex.ts";
import { swallow } from "../../state/swallow.ts";
import { typedCommand } from "../../platform/quote.ts";
import { EXECUTABLE } from "../../platform/system.ts";
import { homeArguments } from "../../state/home.ts";
import { conversationKey } from "../../state/marks.ts";
import { placeOf, type Project } from "../../state/project.ts";
import { HOOK_LIMIT } from "../../history/read.ts";
import { damagedCards, ENDED_MARK, trimCards } from "../../history/cards.ts";
import { journalFile } from "../../history/journal.ts";
import { inherit, inheritFromParent } from "../../history/lineage.ts";
import type { Link } from "../../history/links.ts";
import { pruneWhenDue, wasPrunedEarly } from "../../history/retention.ts";
import { syncThread } from "../../history/sync.ts";
import { loadThread, type Thread } from "../../history/thread.ts";

export function save(
  event: Event,
  { call, host, home, conversation }: Scene,
  project: Project,
  links: Link[],
): Promise<Thread> {
  const transcript = call.entries ? journalFile(home, conversation) : call.transcript;
  const own = { conversation, host: host.name, session: call.session, transcript, ...placeOf(project) };
  const reply = event.kind === "reply" ? event.text : undefined;
  return syncThread(home, own, { limit: HOOK_LIMIT, links, live: { project, reply } });
}

/** A new conversation is shown the latest work here, and inherits it in case it carries on. */
export async function pickUp(
  event: Event & { kind: "start" },
  scene: Scene,
  project: Project,
  read: string[],
  links: Link[],
): Promise<Reaction> {
  const { home, config, conversation } = scene;
  const { emptyBrief, latestBrief } = await import("../../history/briefs.ts");
  let reader = latestBrief(home, config, project, conversation);
  const isDamaged = !reader.cards.some(({ work }) => work) && damagedCards(home, project.repository).length > 0;
  const rebuilding = isDamaged || wasPrunedEarly(home, project.repository)
    ? await import("../../history/import.ts")
    : undefined;
  return {
    access: {
      read: [...read, ...reader.access.read ?? [], ...await rebuilding?.transcriptFolders() ?? []],
      run: true,
    },
    async run() {
      if (rebuilding) {
        await rebuilding.rebuildCards(home, config, project);
        reader = latestBrief(home, config, project, conversation);
      }
      const brief = await reader.read({ cleared: event.source === "cleared" });
      const section = brief?.section ?? await emptyBrief(home, config, project, reader.cards);
      // The thread is told even when nothing can be written.
      await swallow(home, "thread", async () => {
        const thread = await save(event, scene, project, links);
        if (brief) inherit(home, thread, brief.thread.conversation, brief.work);
        trimCards(home, reader.cards);
        await pruneWhenDue(home);
      });
      return {
        sections: [
          section
            ? { ...section, footer: noteHint(scene) }
            : { part: "thread", heading: `[Rouse] ${noteHint(scene)}`, body: "" },
        ],
      };
    },
  };
}

/** A resumed conversation holds its own history; only what changed meanwhile is news. */
export async function resume(thread: Thread, { home, host, marks }: Scene, project: Project): Promise<Section[]> {
  marks.delete(ENDED_MARK);
  const parent = thread.fold.forkedFrom && loadThread(home, conversationKey(host.name, thread.fold.forkedFrom));
  if (parent) inheritFromParent(home, thread, parent);
  const changes = await (await import("../../history/changes.ts")).changesSince(thread, thread.fold, project);
  const heading = "[Rouse] Since this conversation was last active:";
  return changes.length > 0 ? [{ part: "thread", heading, body: `- ${changes.join("\n- ")}` }] : [];
}

export function noteHint({ home }: Scene): string {
  const command = typedCommand([EXECUTABLE, "note", ...homeArguments(home)]);
  return `To pin a fact that must outlast this context: ${command} decision|constraint|dead-end|next "TEXT" [--at FILE:START-END]`;
}
