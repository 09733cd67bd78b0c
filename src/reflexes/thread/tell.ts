// Gives the agent the thread, at a start and after a compaction.
import type { Outcome, Reaction, Scene } from "../../core/reflex.ts";
import { beginThread } from "../../history/begin.ts";
import { emptyBrief, latestBrief, ownBrief } from "../../history/briefs.ts";
import { type Card, damagedCards, trimCards } from "../../history/cards.ts";
import type { Prepared } from "../../history/prepared.ts";
import { pruneWhenDue, wasPrunedEarly } from "../../history/retention.ts";
import { typedCommand } from "../../platform/quote.ts";
import { EXECUTABLE, now } from "../../platform/system.ts";
import { isSearchOn } from "../../state/config.ts";
import { homeArguments } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import { swallow } from "../../state/swallow.ts";
import { ownConversation, projectCards } from "../../history/own_conversation.ts";
import { isImported } from "../../history/conversation.ts";
import { standingNotes } from "../../history/standing_notes.ts";
import { clip, describeAge, plural } from "../../platform/text.ts";
import { listRecords } from "../../state/records.ts";

const TITLE_LENGTH = 60;

/** A new conversation is shown the latest work here, and inherits it in case it carries on. */
export async function pickUp(scene: Scene, project: Project, cleared: boolean): Promise<Reaction> {
  const { home, config, conversation } = scene;
  const own = scene.once(ownConversation);
  let reader = latestBrief(home, config, project, conversation, scene.once(projectCards));
  const isDamaged = !reader.cards.some(({ work }) => work) && damagedCards(home, project.repository).length > 0;
  const rebuilding = isDamaged || wasPrunedEarly(home, project.repository)
    ? await import("../../history/import.ts")
    : undefined;
  return {
    access: {
      read: [
        ...own.transcript ? [own.transcript] : [],
        ...reader.access.read ?? [],
        ...await rebuilding?.transcriptFolders() ?? [],
      ],
      run: true,
    },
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
          {
            ...own,
            shown: brief && brief.card.state !== "done"
              ? { conversation: brief.card.conversation, turns: brief.turns }
              : undefined,
          },
          project,
        );
        trimCards(home, reader.cards);
        await pruneWhenDue(home);
      });
      const footer = noteHint(scene);
      return await withStandingNotes(scene, project, {
        sections: [section ? { ...section, footer } : { part: "thread", heading: `[Rouse] ${footer}`, body: "" }],
        notices: scene.host.hidesNotices ? [] : startLine(scene, project, brief?.card),
      });
    },
  };
}

export async function retell(scene: Scene, project: Project, work: Prepared): Promise<Outcome> {
  const section = await ownBrief(scene.home, scene.config, project, work);
  return await withStandingNotes(scene, project, {
    sections: section ? [{ ...section, footer: noteHint(scene) }] : [],
  });
}

/** Puts those pinned after `since` first. */
export async function withStandingNotes(scene: Scene, project: Project, rest: Outcome, since = 0): Promise<Outcome> {
  const notes = standingNotes(scene.home, project).filter(({ at, conversation }) =>
    since === 0 || (at > since && conversation !== scene.conversation)
  );
  if (notes.length === 0) return rest;
  const { sections = [], notices = [] } = (await import("./standing.ts")).tellStanding(scene, notes);
  return { sections: [...sections, ...rest.sections ?? []], notices: [...rest.notices ?? [], ...notices] };
}

/** For the user: what the agent is given to carry on. */
function startLine({ home, config }: Scene, project: Project, card: Card | undefined): string[] {
  const handoffs = config.reflexes.briefing === false ? 0 : listRecords(home, project, "handoff").length;
  const work = card && card.state !== "done" &&
    `continuing ${isImported(card.conversation) ? "imported " : ""}"${
      clip(card.goal ?? "earlier work", TITLE_LENGTH)
    }" (${describeAge(now() - card.at)})`;
  const parts = [work, handoffs > 0 && `${plural(handoffs, "handoff")} waiting`].filter(Boolean);
  return parts.length > 0 ? [`Rouse: ${parts.join("; ")}. See rouse show.`] : [];
}

function noteHint({ home, config }: Scene): string {
  const command = (name: string) => typedCommand([EXECUTABLE, name, ...homeArguments(home)]);
  const pin = `To pin a fact: ${command("note")} decision|constraint|dead-end|next "TEXT" [--at FILE:START-END]` +
    ' (add --always for a lasting preference, such as "always use pnpm")';
  return isSearchOn(config) ? `${pin}\nTo search past work: ${command("search")} WORDS` : pin;
}
