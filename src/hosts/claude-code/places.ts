import { jsonServers } from "../shared/server_entry.ts";
import { exists } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { env, inUserHome } from "../../platform/system.ts";
import { firstPresent, type Places } from "../places.ts";
import { claudeFolder } from "./folder.ts";

export const places: Places = {
  resident: {},
  servers: {
    ...jsonServers(() => [join(env("CLAUDE_CONFIG_DIR") ? claudeFolder() : inUserHome(), ".claude.json")], true),
    fields: { type: "stdio" },
  },
  directive: (worktree) => ({
    path: firstPresent(worktree, ["CLAUDE.md", ".claude/CLAUDE.md"], "CLAUDE.md"),
    // Once there is a CLAUDE.md, AGENTS.md is loaded only through this line.
    preamble: exists(join(worktree, "AGENTS.md")) ? "@AGENTS.md" : undefined,
  }),
  skills: {
    folder: () => join(claudeFolder(), "skills"),
    namesakes: (name) => [join(claudeFolder(), "commands", `${name}.md`)],
  },
};
