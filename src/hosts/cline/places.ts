import { factsOf } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import type { Places } from "../places.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { clineFolder, dataFolder, extensionFolders } from "./folder.ts";

export const places: Places = {
  needsDirective: true,
  servers: jsonServers(() =>
    [dataFolder(), ...extensionFolders()].map((data) => join(data, "settings", "cline_mcp_settings.json"))
  ),
  directive(worktree) {
    const rules = join(worktree, ".clinerules");
    // It was once a single file, and Cline still reads that.
    return factsOf(rules)?.kind === "file"
      ? { path: rules }
      : { path: join(rules, "rouse.md"), frontMatter: ["description: Reload after a compaction"] };
  },
  skills: { folder: () => join(clineFolder(), "skills") },
};
