import { editToml } from "../../edit/toml_document.ts";
import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import { firstPresent, type Places } from "../places.ts";
import { codexFolder } from "./folder.ts";

export const places: Places = {
  resident: {
    // In a subagent the calling thread is not the session, and its id is the agent's.
    missingFields: ({ session_id: session }, { threadId }) => threadId === session ? {} : { agent_id: threadId },
  },
  servers: {
    files: () => [join(codexFolder(), "config.toml")],
    key: ["mcp_servers"],
    // Codex gives a server only the variables that its entry names.
    fields: { env_vars: ["CODEX_HOME", "CLAUDE_CONFIG_DIR", "ROUSE_OFF"] },
    edit: editToml,
  },
  directive: (worktree) => ({ path: firstPresent(worktree, ["AGENTS.override.md"], "AGENTS.md") }),
  skills: {
    // Not ~/.agents/skills, which other hosts read too.
    folder: () => join(codexFolder(), "skills"),
    namesakes: (name) => [inUserHome(".agents", "skills", name, "SKILL.md")],
  },
};
