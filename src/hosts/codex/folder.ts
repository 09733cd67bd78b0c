import { movableFolder } from "../shared/folders.ts";

export function codexFolder(): string {
  return movableFolder("CODEX_HOME", ".codex");
}
