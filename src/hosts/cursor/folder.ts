import { inUserHome } from "../../platform/system.ts";

export function cursorFolder(): string {
  return inUserHome(".cursor");
}
