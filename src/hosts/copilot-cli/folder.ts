import { join } from "../../platform/path.ts";
import { movableFolder } from "../shared/folders.ts";

export function copilotFolder(): string {
  return movableFolder("COPILOT_HOME", ".copilot");
}

export function sessionsFolder(): string {
  return join(copilotFolder(), "session-state");
}
