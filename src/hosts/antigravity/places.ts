import { jsonServers } from "../shared/server_entry.ts";
import { join } from "../../platform/path.ts";
import { firstPresent, type Places } from "../places.ts";
import { configFolder } from "./folder.ts";

export const places: Places = {
  servers: jsonServers(() => [join(configFolder(), "mcp_config.json")], true),
  directive: (worktree) => ({ path: firstPresent(worktree, ["GEMINI.md", "AGENTS.md"], "GEMINI.md") }),
  skills: { folder: () => join(configFolder(), "skills") },
};
