import { join } from "../../platform/path.ts";
import type { Places } from "../places.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { cascadeFolder, devinFolder } from "./folder.ts";

export const places: Places = {
  needsDirective: true,
  servers: jsonServers(() => [cascadeFolder(), devinFolder()].map((folder) => join(folder, "mcp_config.json"))),
  directive: (worktree) => ({
    path: join(worktree, ".windsurf", "rules", "rouse.md"),
    frontMatter: ["trigger: always_on"],
  }),
  skills: { folder: () => join(cascadeFolder(), "skills") },
};
