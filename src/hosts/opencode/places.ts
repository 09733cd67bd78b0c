import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import { firstPresent, type Places } from "../places.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { opencodeFolder } from "./folder.ts";

export const places: Places = {
  servers: {
    ...jsonServers(() => [firstPresent(opencodeFolder(), ["opencode.jsonc"], "opencode.json")]),
    key: ["mcp"],
    fields: { type: "local" },
    hasCommandList: true,
  },
  directive: (worktree) => ({ path: firstPresent(worktree, ["AGENTS.md", "CLAUDE.md"], "AGENTS.md") }),
  skills: {
    folder: () => join(opencodeFolder(), "skills"),
    namesakes: (name) => [inUserHome(".agents", "skills", name, "SKILL.md")],
  },
};
