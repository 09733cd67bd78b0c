import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import { firstPresent, type Places } from "../places.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { RULES_FILES } from "./adapter.ts";
import { piFolder } from "./folder.ts";

export const places: Places = {
  servers: jsonServers(() => [join(piFolder(), "mcp.json")]),
  directive: (worktree) => ({ path: firstPresent(worktree, RULES_FILES, "AGENTS.md") }),
  skills: {
    folder: () => join(piFolder(), "skills"),
    namesakes: (name) => [inUserHome(".agents", "skills", name, "SKILL.md")],
  },
};
