import { findSoulCore } from "../briefing/soul.ts";
import type { Reflex } from "../hook/reflex.ts";

// Every reply comes through here, so all else is loaded only once there is a soul core.
export const react: Reflex = async (event, scene) => {
  const corePath = scene.call.agent ? undefined : findSoulCore(scene.home);
  const project = corePath && scene.project;
  if (!project) return undefined;
  if (event.kind !== "reply") return (await import("../voice/start.ts")).atStart(corePath, scene);

  const { text } = event;
  if (!text?.trim()) return undefined;
  const { logReply, readCore } = await import("../voice/log.ts");
  return {
    access: { read: [corePath] },
    run() {
      const { home, conversation } = scene;
      const core = readCore(corePath);
      if (core.text) logReply(home, core, text, { repository: project.repository, conversation });
      return undefined;
    },
  };
};
