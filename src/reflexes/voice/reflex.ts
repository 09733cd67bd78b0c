import { findSoulCore } from "../../state/soul.ts";
import { isInScope } from "../../state/scope.ts";
import { unloggedReply } from "./logged.ts";
import type { Reflex } from "../../core/reflex.ts";

// Every reply comes through here, so all else is loaded only once there is a soul core.
export const react: Reflex = async (event, scene) => {
  const corePath = scene.call.agent ? undefined : findSoulCore(scene.home);
  const project = corePath && scene.project;
  if (!project) return undefined;
  if (event.kind === "start") return (await import("./start.ts")).atStart(corePath, scene);

  const { home, conversation } = scene;
  const reply = event.kind === "reply" ? event.text : undefined;
  if (event.kind === "reply" && !reply?.trim()) return undefined;
  return {
    access: { read: [corePath] },
    async run() {
      const from = { repository: project.repository, conversation };
      const text = reply ?? await unloggedReply(home, from);
      if (!text) return undefined;
      const { logReply, readCore } = await import("./log.ts");
      const core = readCore(corePath);
      if (core.text && isInScope(core.scopes, project)) logReply(home, core, text, from);
      return undefined;
    },
  };
};
