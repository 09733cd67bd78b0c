import { exists } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import type { Setup } from "../setup.ts";
import { type Plugin, pluginSetup } from "../shared/plugin_setup.ts";
import { adapter, TOOL_NAMES } from "./adapter.ts";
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
