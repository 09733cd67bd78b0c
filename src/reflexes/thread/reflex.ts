import type { Reaction, Reflex, Scene } from "../../core/reflex.ts";
import { type Card, cardFile, ENDED_MARK } from "../../history/cards.ts";
import { isCurrent, isUntouched, loadPrepared } from "../../history/prepared.ts";
import { now } from "../../platform/system.ts";
import { projectPaths } from "../../state/project.ts";
import { load } from "../../state/store.ts";
import { filesToRead, type Own, ownConversation } from "../../history/own_conversation.ts";

export const react: Reflex = async (event, scene) => {
  const { project, call, home, config, conversation, marks } = scene;
  // A subagent shares its parent's session and transcript, and must never touch that thread.
  if (!project || call.agent) return undefined;
  if (event.kind === "prompt") return (await import("./overlap.ts")).tellOverlaps(scene);
  if (event.kind === "start" && event.source !== "resumed") {
    return (await import("./tell.ts")).pickUp(scene, project, event.source === "cleared");
  }

  // Usually the last reply has prepared everything, and then the fold need not even be loaded.
  const card = load<Card>(cardFile(home, { repository: project.repository, conversation }));
  const isKnown = card !== undefined && !call.entries && card.transcript === call.transcript;
  const ready = isKnown && event.kind !== "reply" && event.kind !== "start"
    ? loadPrepared(home, card, config.thread.budget)
    : undefined;
  const isFresh = ready !== undefined && isUntouched(ready);
  const own = ownConversation(scene, project);
  if (event.kind === "compacting" && isKnown) return isFresh ? undefined : handToWorker(scene, card, own);
  const transcripts = isFresh ? [call.transcript!] : await filesToRead(scene, card);
  return {
    access: { read: [...projectPaths(project), ...transcripts], run: true },
    async run() {
      if (event.kind === "start") return (await import("./save.ts")).resume(scene, project, own);
      const work = ready && await isCurrent(ready)
        ? ready
        : await (await import("./save.ts")).save(scene, project, own, event.kind === "reply" ? event.text : undefined);
      if (event.kind === "reply") await (await import("./save.ts")).lookAhead(scene, project);
      if (event.kind === "end") marks.set(ENDED_MARK, { at: Math.max(now(), work.lastAt) });
      return event.kind === "compacted" ? (await import("./tell.ts")).retell(scene, project, work) : undefined;
    },
  };
};

// The host's summary takes seconds, which the worker can use.
function handToWorker({ home, call }: Scene, { repository, conversation }: Card, { links }: Own): Reaction {
  return {
    access: { run: true },
    async run() {
      (await import("../../state/jobs.ts")).startJob(
        home,
        "fold",
        repository,
        conversation,
        call.cwd,
        JSON.stringify(links),
      );
      return undefined;
    },
  };
}
