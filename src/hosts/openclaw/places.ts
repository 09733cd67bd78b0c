import { jsonServers } from "../../install/server_entry.ts";
import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";

export const places: Places = {
  servers: jsonServers(() => []),
  directive: (worktree) => ({ path: join(worktree, "AGENTS.md") }),
  skills: {
    folder: () => join(inUserHome(".openclaw"), "skills"),
    namesakes: (name) => [inUserHome(".agents", "skills", name)],
  },
};
