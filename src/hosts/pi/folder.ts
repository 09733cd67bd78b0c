import { movableFolder } from "../shared/folders.ts";

export function piFolder(): string {
  return movableFolder("PI_CODING_AGENT_DIR", ".pi", "agent");
}
