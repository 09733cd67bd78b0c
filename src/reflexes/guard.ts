import { needsParsing } from "../guard/pretest.ts";
import type { Reflex } from "../hook/reflex.ts";

export const react: Reflex = async (event, scene) => {
  if (event.kind === "prompt") {
    const { notePrompt } = await import("../guard/consent.ts");
    return { run: () => void notePrompt(scene) };
  }
  if (event.kind !== "tool" || event.tool.kind !== "shell") return undefined;
  if (!needsParsing(event.tool.command, event.tool.shell ?? "posix", scene.config.guard)) return undefined;
  return (await import("../guard/react.ts")).reactToCommand(event.tool, scene);
};
