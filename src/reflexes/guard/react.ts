// The rail's reaction to a shell command that the cheap test could not clear.
import type { Tool } from "../../core/event.ts";
import type { Reaction, Scene } from "../../core/reflex.ts";
import { resolve } from "../../platform/path.ts";
import { examine } from "./examine.ts";
import { findSite } from "./setting.ts";

export function reactToCommand(tool: Extract<Tool, { kind: "shell" }>, scene: Scene): Reaction {
  const { call, config } = scene;
  const cwd = tool.cwd ? resolve(call.cwd, tool.cwd) : call.cwd;
  const site = findSite(cwd, scene.project, call.launchFolder ?? call.cwd);
  return {
    access: site.access,
    async run() {
      const offence = await examine(tool.command, tool.shell ?? "posix", site.setting(), config.guard);
      const verdict = offence && await (await import("./answer.ts")).answer(offence, tool.command, cwd, scene);
      return verdict && { verdict };
    },
  };
}
