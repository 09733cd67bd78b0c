import { needsParsing } from "./pretest.ts";
import type { Reflex } from "../../core/reflex.ts";

export const react: Reflex = async (event, scene) => {
  if (event.kind === "prompt") {
    const { notePrompt } = await import("./consent.ts");
    return { run: () => void notePrompt(event.text, scene) };
  }
  if (event.kind !== "tool" || event.tool.kind !== "shell") return undefined;
  const { guard, admin } = scene.config;
  const lists = admin ? { ...guard, ask: [...guard.ask, ...admin.ask], deny: [...guard.deny, ...admin.deny] } : guard;
  if (!needsParsing(event.tool.command, event.tool.shell ?? "posix", lists)) return undefined;
  return (await import("./react.ts")).reactToCommand(event.tool, scene);
};
