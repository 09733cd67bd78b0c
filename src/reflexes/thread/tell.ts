// Gives the agent the thread, at a start and after a compaction.
import type { Outcome, Reaction, Scene } from "../../core/reflex.ts";
import { beginThread } from "../../history/begin.ts";
import { emptyBrief, latestBrief, ownBrief } from "../../history/briefs.ts";
import { damagedCards, trimCards } from "../../history/cards.ts";
import type { Prepared } from "../../history/prepared.ts";
import { pruneWhenDue, wasPrunedEarly } from "../../history/retention.ts";
import { typedCommand } from "../../platform/quote.ts";
import { EXECUTABLE } from "../../platform/system.ts";
import { isSearchOn } from "../../state/config.ts";
import { homeArguments } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import { swallow } from "../../state/swallow.ts";
import { ownConversation } from "../../history/own_conversation.ts";

/** A new conversation is shown the latest work here, and inherits it in case it carries on. */
export async function pickUp(scene: Scene, project: Project, cleared: boolean): Promise<Reaction> {
  const { home, config, conversation } = scene;
  const own = ownConversation(scene, project);
  let reader = latestBrief(home, config, project, conversation);
  const isDamaged = !reader.cards.some(({ work }) => work) && damagedCards(home, project.repository).length > 0;
  const rebuilding = isDamaged || wasPrunedEarly(home, project.repository)
    ? await import("../../history/import.ts")
    : undefined;
  return {
    access: { read: [...reader.access.read ?? [], ...await rebuilding?.transcriptFolders() ?? []], run: true },
    async run() {
      if (rebuilding) {
        await rebuilding.rebuildCards(home, config, project);
        reader = latestBrief(home, config, project, conversation);
      }
      const brief = await reader.read({ cleared });
      const section = brief?.section ?? await emptyBrief(home, config, project, reader.cards);
      // The thread is told even when nothing can be written.
      await swallow(home, "thread", async () => {
        beginThread(
          home,
          { ...own, shown: brief && { conversation: brief.card.conversation, turns: brief.turns } },
          project,
        );
        trimCards(home, reader.cards);
        await pruneWhenDue(home);
      });
      const footer = noteHint(scene);
      return {
        sections: [section ? { ...section, footer } : { part: "thread", heading: `[Rouse] ${footer}`, body: "" }],
      };
    },
  };
}

export async function retell(scene: Scene, project: Project, work: Prepared): Promise<Outcome | undefined> {
  const section = await ownBrief(scene.home, scene.config, project, work);
  return section && { sections: [{ ...section, footer: noteHint(scene) }] };
}

function noteHint({ home, config }: Scene): string {
  const command = (name: string) => typedCommand([EXECUTABLE, name, ...homeArguments(home)]);
  const pin = `To pin a fact: ${command("note")} decision|constraint|dead-end|next "TEXT" [--at FILE:START-END]`;
  return isSearchOn(config) ? `${pin}\nTo search past work: ${command("search")} WORDS` : pin;
}
