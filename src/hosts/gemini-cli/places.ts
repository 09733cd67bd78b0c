import { jsonServers } from "../shared/server_entry.ts";
import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";
import { geminiFolder } from "./folder.ts";

export const places: Places = {
  servers: jsonServers(() => [join(geminiFolder(), "settings.json")]),
  directive: (worktree) => ({ path: join(worktree, "GEMINI.md") }),
  skills: {
    folder: () => join(geminiFolder(), "skills"),
    namesakes: (
      name,
    ) => [inUserHome(".agents", "skills", name, "SKILL.md"), join(geminiFolder(), "commands", `${name}.toml`)],
  },
};
