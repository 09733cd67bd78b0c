import { exists } from "../../platform/files.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { typedCommand } from "../../platform/quote.ts";
import type { Places } from "../places.ts";
import type { Setup, Wiring } from "../setup.ts";
import { hookWords, lifecycleSeconds } from "../shared/entries.ts";
import { type HookTable, lifecycleGroups, toolNamesFor } from "../shared/hook_groups.ts";
import { groupsSetup } from "../shared/json_setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter, TOOL_NAMES } from "./adapter.ts";
import { qwenFolder } from "./folder.ts";

export function settingsFile(): string {
  return join(qwenFolder(), "settings.json");
}

export const setup: Setup = {
  isPresent: () => exists(qwenFolder()) || findOnPath("qwen") !== undefined,
  movable: { variable: "QWEN_HOME", file: settingsFile, below: "settings.json" },
  ...groupsSetup(settingsFile, hooksFor),
};

export const places: Places = {
  servers: jsonServers(() => [settingsFile()]),
  directive: (worktree) => ({ path: join(worktree, "QWEN.md") }),
  skills: {
    folder: () => join(qwenFolder(), "skills"),
    namesakes: (name) => [join(qwenFolder(), "commands", `${name}.md`)],
  },
};

// A timeout of 1000 or more is in milliseconds in every version.
function hooksFor(wiring: Wiring): HookTable {
  const command = typedCommand(hookWords(wiring, adapter.name));
  const entry = { type: "command", name: "rouse", command, ...(IS_WINDOWS && { shell: "powershell" }) };
  const tools = toolNamesFor(wiring.tools, TOOL_NAMES);
  return lifecycleGroups(lifecycleSeconds(wiring), tools, (seconds) => ({ ...entry, timeout: seconds * 1000 }));
}
