import type { Reflex } from "../../core/reflex.ts";

export const react: Reflex = async (event, scene) => {
  if (event.kind === "prompt") {
    const { notePrompt } = await import("./consent.ts");
    return { run: () => void notePrompt(event.text, scene) };
  }
  if (event.kind !== "tool" || event.tool.kind !== "shell") return undefined;
  return (await import("./react.ts")).reactToCommand(event.tool, scene);
};
