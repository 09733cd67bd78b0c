// The rail's reaction to a shell command that the cheap test could not clear.
import type { Tool } from "../../core/event.ts";
import type { Reaction, Scene } from "../../core/reflex.ts";
import { resolve } from "../../platform/path.ts";
import { swallow } from "../../state/swallow.ts";
import { checkLine } from "./check.ts";
import { findEnvironment } from "./environment.ts";

export async function reactToCommand(tool: Extract<Tool, { kind: "shell" }>, scene: Scene): Promise<Reaction> {
  const { call, config, home, host, project } = scene;
  const folder = tool.cwd ?? (project && await swallow(home, "guard", () => host.commandFolder?.(call, tool.command)));
  const cwd = folder ? resolve(call.cwd, folder) : call.cwd;
  const found = findEnvironment(tool.command, cwd, project, call.launchFolder ?? call.turnFolder ?? call.cwd);
  return {
    access: found.access,
    async run() {
      const violation = await checkLine(tool.command, tool.shell ?? "posix", found.read(), config);
      const verdict = violation && await (await import("./answer.ts")).answer(violation, tool.command, cwd, scene);
      return verdict && { verdict };
    },
  };
}
