// pi has no command hooks: the caller is plugin.js.
import type { Tool } from "../../core/event.ts";
import type { Adapter } from "../../core/host.ts";
import { exists } from "../../platform/files.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { foldersUpFrom, join, resolve } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import { textsOf } from "../shared/content.ts";
import { pluginProtocol } from "../shared/lifecycle.ts";

export const TOOL_NAMES = { shell: ["bash", "powershell"], edit: ["write", "edit"] };
/** pi loads the first of these from each folder. */
export const RULES_FILES = ["AGENTS.override.md", "AGENTS.md", "CLAUDE.md"];

export const adapter: Adapter = {
  name: "pi",
  // Where there is no one to ask, the plugin refuses.
  canAsk: true,
  skillPrefix: "/skill:",
  ...pluginProtocol(toolOf),
  rules: {
    loaded: (folder) =>
      foldersUpFrom(folder).reverse().flatMap((each) => RULES_FILES.map((name) => join(each, name)).find(exists) ?? []),
    override: "AGENTS.override.md",
  },
};

export function toolOf(name: string, input: JsonObject, cwd: string): Tool {
  if (TOOL_NAMES.edit.includes(name)) {
    return { kind: "edit", paths: textsOf([input.path]).map((path) => resolve(cwd, expandHome(path))) };
  }
  if (!TOOL_NAMES.shell.includes(name)) return { kind: "other" };
  return { kind: "shell", command: asText(input.command) ?? "", ...(name === "powershell" && { shell: name }) };
}
