import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";
import { configSettings } from "./config.ts";
import { configFile, openclawFolder } from "./folder.ts";

export const places: Places = {
  servers: {
    files: () => [configFile()],
    key: ["mcp", "servers"],
    edit: (changes, file, edit) => edit(configSettings(changes, file)),
  },
  directive: (worktree) => ({ path: join(worktree, "AGENTS.md") }),
  skills: {
    folder: () => join(openclawFolder(), "skills"),
    namesakes: (name) => [inUserHome(".agents", "skills", name, "SKILL.md")],
  },
};
