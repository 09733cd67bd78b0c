import { jsonServers } from "../shared/server_entry.ts";
import { exists, factsOf } from "../../platform/files.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { env, inUserHome, OS } from "../../platform/system.ts";
import type { Places } from "../places.ts";

const EDITORS = ["Code", "Code - Insiders", "VSCodium", "Cursor", "Windsurf"];

/** The storage of Cline's extension, in each editor that has it. */
export function extensionFolders(): string[] {
  return EDITORS.map((editor) => join(editorSettings(), editor, "User", "globalStorage", "saoudrizwan.claude-dev"))
    .filter(exists);
}

function editorSettings(): string {
  if (IS_WINDOWS) return env("APPDATA") ?? inUserHome("AppData", "Roaming");
  return OS === "darwin"
    ? inUserHome("Library", "Application Support")
    : env("XDG_CONFIG_HOME") ?? inUserHome(".config");
}

export const places: Places = {
  needsDirective: true,
  servers: jsonServers(() =>
    [inUserHome(".cline", "data"), ...extensionFolders()].map((data) =>
      join(data, "settings", "cline_mcp_settings.json")
    )
  ),
  directive(worktree) {
    const rules = join(worktree, ".clinerules");
    // It was once a single file, and Cline still reads that.
    return factsOf(rules)?.kind === "file"
      ? { path: rules }
      : { path: join(rules, "rouse.md"), frontMatter: ["description: Reload after a compaction"] };
  },
  skills: { folder: () => inUserHome(".cline", "skills") },
};
