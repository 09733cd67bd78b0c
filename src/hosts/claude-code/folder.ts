import { movableFolder } from "../shared/folders.ts";

export function claudeFolder(): string {
  return movableFolder("CLAUDE_CONFIG_DIR", ".claude");
}
