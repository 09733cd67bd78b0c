import type { Reaction, Reflex, Scene } from "../../core/reflex.ts";
import { type Card, cardFile, ENDED_MARK, isBehind } from "../../history/cards.ts";
import {
  currentPrepared,
  filesToRead,
  filesUnlessPrepared,
  ownConversation,
  ownPrepared,
} from "../../history/own_conversation.ts";
import { isUntouched } from "../../history/prepared.ts";
import { now } from "../../platform/system.ts";
import { projectPaths } from "../../state/project.ts";
import { load } from "../../state/store.ts";

export const react: Reflex = async (event, scene) => {
  const { project, call, home, conversation, marks } = scene;
  // A subagent shares its parent's session and transcript, and must never touch that thread.
  if (!project || call.agent) return undefined;
  if (event.kind === "prompt") return (await import("./overlap.ts")).tellOverlaps(scene);
  if (event.kind === "start" && event.source !== "resumed") {
    return (await import("./tell.ts")).pickUp(scene, project, event.source === "cleared");
  }
  const card = load<Card>(cardFile(home, { repository: project.repository, conversation }));
  if (event.kind === "start") return (await import("./save.ts")).resume(scene, project, card);
  if (event.kind === "reply") return (await import("./save.ts")).afterReply(scene, project, card, event.text);
  const isKnown = card !== undefined && !call.entries && card.transcript === call.transcript;
  if (event.kind === "compacting" && isKnown) return handToWorker(scene, card);

  const own = scene.once(ownConversation);
  const transcripts = await (isKnown ? filesUnlessPrepared(scene, card) : filesToRead(scene, card));
  return {
    access: { read: [...projectPaths(project), ...transcripts], run: true },
    async run() {
      // Usually the last reply has prepared everything, and then the fold need not even be loaded.
      const ready = isKnown ? await scene.once(currentPrepared) : undefined;
      const work = ready ?? await (await import("./save.ts")).save(scene, project, own);
      if (event.kind === "end") marks.set(ENDED_MARK, { at: Math.max(now(), work.lastAt) });
      return event.kind === "compacted" ? (await import("./tell.ts")).retell(scene, project, work) : undefined;
    },
  };
};

// The host's summary takes seconds, which the worker can use.
function handToWorker(scene: Scene, card: Card): Reaction | undefined {
  const prepared = isBehind(card) ? undefined : scene.once(ownPrepared);
  if (prepared && isUntouched(prepared)) return undefined;
  const args = [card.repository, card.conversation, scene.call.cwd, JSON.stringify(scene.once(ownConversation).links)];
  return {
    access: { run: true },
    run: async () => void (await import("../../state/jobs.ts")).startJob(scene.home, "fold", ...args),
  };
}
