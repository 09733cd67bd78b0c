import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { copilotFolder } from "./folder.ts";

export const places: Places = {
  servers: {
    ...jsonServers(() => [join(copilotFolder(), "mcp-config.json")]),
    fields: { type: "local", tools: ["*"] },
  },
  directive: (worktree) => ({ path: join(worktree, ".github", "copilot-instructions.md") }),
  skills: {
    folder: () => join(copilotFolder(), "skills"),
    namesakes: (name) => [inUserHome(".agents", "skills", name, "SKILL.md")],
  },
};
