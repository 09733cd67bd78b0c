import { jsonServers } from "../shared/server_entry.ts";
import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";

export function windsurfFolder(): string {
  return inUserHome(".codeium", "windsurf");
}

export const places: Places = {
  needsDirective: true,
  servers: jsonServers(() => [join(windsurfFolder(), "mcp_config.json")]),
  directive: (worktree) => ({
    path: join(worktree, ".windsurf", "rules", "rouse.md"),
    frontMatter: ["trigger: always_on"],
  }),
  skills: { folder: () => join(windsurfFolder(), "skills") },
};
