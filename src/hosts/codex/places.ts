import { firstPresent } from "../../install/directive.ts";
import { editToml } from "../../install/toml_document.ts";
import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";
import { codexFolder } from "./folder.ts";

export const places: Places = {
  takesResident: true,
  servers: { files: () => [join(codexFolder(), "config.toml")], key: ["mcp_servers"], edit: editToml },
  directive: (worktree) => ({ path: firstPresent(worktree, ["AGENTS.override.md"], "AGENTS.md") }),
  skills: {
    // Not ~/.agents/skills, which other hosts read too.
    folder: () => join(codexFolder(), "skills"),
    namesakes: (name) => [inUserHome(".agents", "skills", name)],
  },
};
