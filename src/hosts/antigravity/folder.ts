import { inUserHome } from "../../platform/system.ts";

/** The folders of the command line, the app and the IDE. */
export function surfaceFolders(): string[] {
  return ["antigravity-cli", "antigravity", "antigravity-ide"].map((name) => inUserHome(".gemini", name));
}

/** Shared by all three. */
export function configFolder(): string {
  return inUserHome(".gemini", "config");
}
