import type { Reflex, Scene } from "../../core/reflex.ts";
import { now } from "../../platform/system.ts";
import { type Project, projectPaths } from "../../state/project.ts";
import { load } from "../../state/store.ts";
import { type Card, cardFile, ENDED_MARK, isBehind } from "../../history/cards.ts";

export const react: Reflex = async (event, scene) => {
  const { project, call, home, config, marks } = scene;
  // A subagent shares its parent's session and transcript, and must never touch that thread.
  if (!project || call.agent) return undefined;
  const read = [...projectPaths(project), ...(call.transcript ? [call.transcript] : [])];
  if (event.kind === "start" && event.source !== "resumed") {
    return (await import("./in_hook.ts")).pickUp(event, scene, project, read);
  }
  return {
    access: { read, run: true },
    async run() {
      const noteEnd = (lastAt: number) => void marks.set(ENDED_MARK, { at: Math.max(now(), lastAt) });
      const saved = event.kind === "end" ? savedCard(scene, project) : undefined;
      if (saved) return noteEnd(saved.at);

      const { noteHint, resume, save } = await import("./in_hook.ts");
      const thread = await save(event, scene, project);
      if (event.kind === "end") return noteEnd(thread.fold.lastAt);
      if (event.kind === "start") return { sections: await resume(thread, scene, project) };
      if (event.kind !== "compacted") return undefined;
      const section = await (await import("../../history/briefs.ts")).ownBrief(home, config, project, thread);
      return section && { sections: [{ ...section, footer: noteHint(scene) }] };
    },
  };
};

// Usually the last reply has saved everything, and then the fold need not even be loaded.
function savedCard({ home, conversation, call }: Scene, { repository }: Project): Card | undefined {
  const card = load<Card>(cardFile(home, { repository, conversation }));
  return card && card.transcript === call.transcript && !isBehind(card) ? card : undefined;
}
