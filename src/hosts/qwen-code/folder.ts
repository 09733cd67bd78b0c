import { movableFolder } from "../shared/folders.ts";

export function qwenFolder(): string {
  return movableFolder("QWEN_HOME", ".qwen");
}
