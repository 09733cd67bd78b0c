import type { Reflex, Scene } from "../../core/reflex.ts";
import { env, expandHome, now } from "../../platform/system.ts";
import { projectPaths } from "../../state/project.ts";
import { load } from "../../state/store.ts";
import { linksIn } from "../../history/links.ts";
import { type Card, cardFile, ENDED_MARK, isBehind } from "../../history/cards.ts";

export const react: Reflex = async (event, scene) => {
  const { project, call, home, host, config, conversation } = scene;
  // A subagent shares its parent's session and transcript, and must never touch that thread.
  if (!project || call.agent) return undefined;
  const card = load<Card>(cardFile(home, { repository: project.repository, conversation }));
  const isKnown = card !== undefined && card.transcript === call.transcript;
  // Usually the last reply has saved everything, and then the fold need not even be loaded.
  if (event.kind === "end" && isKnown && !isBehind(card)) return { run: () => noteEnd(scene, card.at) };
  const { filesOf } = await import("../../history/read.ts");
  const transcripts = [...await filesOf({ host: host.name, transcript: call.transcript }), card?.transcript ?? []]
    .flat();
  const read = [...projectPaths(project), ...transcripts];
  const links = linksIn([
    call.cwd,
    call.launchFolder,
    env("PWD"),
    project.entry.root && expandHome(project.entry.root),
  ]);
  if (event.kind === "start" && event.source !== "resumed") {
    return (await import("./in_hook.ts")).pickUp(event, scene, project, read, links);
  }
  return {
    access: { read, run: true },
    async run() {
      const { noteHint, resume, save } = await import("./in_hook.ts");
      const thread = await save(event, scene, project, links);
      if (event.kind === "end") return noteEnd(scene, thread.fold.lastAt);
      if (event.kind === "start") return { sections: await resume(thread, scene, project) };
      if (event.kind !== "compacted") return undefined;
      const section = await (await import("../../history/briefs.ts")).ownBrief(home, config, project, thread);
      return section && { sections: [{ ...section, footer: noteHint(scene) }] };
    },
  };
};

function noteEnd({ marks }: Scene, lastAt: number): undefined {
  marks.set(ENDED_MARK, { at: Math.max(now(), lastAt) });
}
