import { jsonServers } from "../shared/server_entry.ts";
import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";
import { cursorFolder } from "./folder.ts";

export const places: Places = {
  needsDirective: true,
  servers: jsonServers(() => [join(cursorFolder(), "mcp.json")]),
  directive: (worktree) => ({
    path: join(worktree, ".cursor", "rules", "rouse.mdc"),
    frontMatter: ["description: Reload the rules and the thread of work after a compaction", "alwaysApply: true"],
  }),
  skills: {
    folder: () => join(cursorFolder(), "skills"),
    namesakes: (
      name,
    ) => [inUserHome(".agents", "skills", name, "SKILL.md"), join(cursorFolder(), "commands", `${name}.md`)],
  },
};
