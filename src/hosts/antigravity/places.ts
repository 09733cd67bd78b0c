import { firstPresent } from "../../install/directive.ts";
import { jsonServers } from "../../install/server_entry.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";

export const places: Places = {
  servers: jsonServers(() => [inUserHome(".gemini", "config", "mcp_config.json")], true),
  directive: (worktree) => ({ path: firstPresent(worktree, ["GEMINI.md", "AGENTS.md"], "GEMINI.md") }),
  skills: { folder: () => inUserHome(".gemini", "config", "skills") },
};
