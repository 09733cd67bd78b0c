import type { Reflex } from "../../core/reflex.ts";
import { findHost } from "../../hosts/table.ts";

export const react: Reflex = async (event, scene) => {
  if (event.kind !== "tool" || event.tool.kind !== "dispatch" || event.tool.model) return undefined;
  const { agentType = "*" } = event.tool;
  const routes = scene.config.router[scene.host.name] ?? {};
  const model = Object.hasOwn(routes, agentType) ? routes[agentType] : routes["*"];
  const subagents = model && (await findHost(scene.host.name).subagents?.())?.subagents;
  if (!subagents) return undefined;

  const files = subagents.files(scene.project, scene.call.launchFolder ?? scene.call.cwd);
  return {
    access: { read: files },
    run: async () => subagents.rejects(model) || await subagents.pinsModel(agentType, files) ? undefined : { model },
  };
};
