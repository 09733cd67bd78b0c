import { jsonServers } from "../../install/server_entry.ts";
import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";

export const places: Places = {
  servers: jsonServers(() => [inUserHome(".gemini", "settings.json")]),
  directive: (worktree) => ({ path: join(worktree, "GEMINI.md") }),
  skills: {
    folder: () => inUserHome(".gemini", "skills"),
    namesakes: (name) => [inUserHome(".agents", "skills", name), inUserHome(".gemini", "commands", `${name}.toml`)],
  },
};
