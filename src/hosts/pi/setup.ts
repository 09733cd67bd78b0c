import { exists } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { firstPresent, type Places, sharedSkill } from "../places.ts";
import type { Setup } from "../setup.ts";
import { type Plugin, pluginSetup } from "../shared/plugin_setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter, RULES_FILES, TOOL_NAMES } from "./adapter.ts";
import { piFolder } from "./folder.ts";
import source from "./plugin.js" with { type: "text" };

export const plugin: Plugin = {
  host: adapter.name,
  file: () => join(piFolder(), "extensions", "rouse.js"),
  source,
  toolNames: TOOL_NAMES,
  reload: "If pi is running, type /reload there.",
};

export const setup: Setup = {
  // Not the PATH: other programs are called pi too.
  isPresent: () => exists(piFolder()),
  movable: { variable: "PI_CODING_AGENT_DIR", file: plugin.file, below: "extensions/rouse.js" },
  ...pluginSetup(plugin),
};

export const places: Places = {
  servers: jsonServers(() => [join(piFolder(), "mcp.json")]),
  directive: (worktree) => ({ path: firstPresent(worktree, RULES_FILES, "AGENTS.md") }),
  skills: {
    folder: () => join(piFolder(), "skills"),
    namesakes: (name) => [sharedSkill(name)],
  },
};
