import { exists } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { firstPresent, type Places, sharedSkill } from "../places.ts";
import type { Setup } from "../setup.ts";
import { type Plugin, pluginSetup } from "../shared/plugin_setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter, TOOL_NAMES } from "./adapter.ts";
import { opencodeFolder } from "./folder.ts";
import source from "./plugin.js" with { type: "text" };

export const plugin: Plugin = {
  host: adapter.name,
  file: () => join(opencodeFolder(), "plugins", "rouse.js"),
  source,
  toolNames: TOOL_NAMES,
  reload: "If OpenCode is running, start it again.",
};

export const setup: Setup = {
  isPresent: () => exists(opencodeFolder()) || findOnPath("opencode") !== undefined,
  movable: { variable: "XDG_CONFIG_HOME", file: plugin.file, below: "opencode/plugins/rouse.js" },
  ...pluginSetup(plugin),
};

export const places: Places = {
  servers: {
    ...jsonServers(() => [firstPresent(opencodeFolder(), ["opencode.jsonc"], "opencode.json")]),
    key: ["mcp"],
    fields: { type: "local" },
    hasCommandList: true,
  },
  directive: (worktree) => ({ path: firstPresent(worktree, ["AGENTS.md", "CLAUDE.md"], "AGENTS.md") }),
  skills: {
    folder: () => join(opencodeFolder(), "skills"),
    namesakes: (name) => [sharedSkill(name)],
  },
};
