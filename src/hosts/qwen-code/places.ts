import { join } from "../../platform/path.ts";
import type { Places } from "../places.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { qwenFolder } from "./folder.ts";

export const places: Places = {
  servers: jsonServers(() => [join(qwenFolder(), "settings.json")]),
  directive: (worktree) => ({ path: join(worktree, "QWEN.md") }),
  skills: {
    folder: () => join(qwenFolder(), "skills"),
    namesakes: (name) => [join(qwenFolder(), "commands", `${name}.md`)],
  },
};
