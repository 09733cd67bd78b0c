// The plugin as `install` writes it: the sources in plugin/, as they are, and three small files around them.
import { VERSION } from "../../platform/version.ts";
import { SIGNATURE } from "../shared/entries.ts";
import binary from "./plugin/binary.js" with { type: "text" };
import conversations from "./plugin/conversations.js" with { type: "text" };
import lifecycle from "./plugin/lifecycle.js" with { type: "text" };
import messages from "./plugin/messages.js" with { type: "text" };
import register from "./plugin/register.js" with { type: "text" };
import type { Settings } from "./protocol.ts";

export const PLUGIN_ID = "rouse";

const json = (value: object) => JSON.stringify(value, null, 2);

/** By name. The manifest comes last, so that OpenClaw never finds half a plugin. */
export function pluginFiles(settings: Settings): Record<string, string> {
  return {
    "index.js": `${SIGNATURE}, which also replaces it; rouse uninstall removes it.
import { register } from "./register.js";

const settings = ${json(settings)};

export default { id: "${PLUGIN_ID}", name: "Rouse", register: (api) => register(api, settings) };
`,
    "register.js": register,
    "lifecycle.js": lifecycle,
    "conversations.js": conversations,
    "messages.js": messages,
    "binary.js": binary,
    "package.json": `${
      json({
        name: PLUGIN_ID,
        version: VERSION,
        private: true,
        type: "module",
        openclaw: { extensions: ["./index.js"] },
      })
    }\n`,
    "openclaw.plugin.json": `${
      json({
        id: PLUGIN_ID,
        name: "Rouse",
        description: "Brings back the rules and the thread of work, and stops destructive commands",
        activation: { onStartup: true },
        configSchema: { type: "object" },
      })
    }\n`,
  };
}

export const PLUGIN_FILE_NAMES: string[] = Object.keys(
  pluginFiles({ command: [], slowSeconds: 0, tools: [], records: false }),
);
