import { join } from "../../platform/path.ts";
import { movableFolder } from "../shared/folders.ts";

export function opencodeFolder(): string {
  return join(movableFolder("XDG_CONFIG_HOME", ".config"), "opencode");
}
