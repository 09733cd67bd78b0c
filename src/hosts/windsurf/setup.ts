import type { Changes } from "../../edit/changes.ts";
import { exists } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { typedCommand } from "../../platform/quote.ts";
import type { Places } from "../places.ts";
import type { Setup, Wiring } from "../setup.ts";
import { hookWords, lifecycleSeconds, QUICK_SECONDS, SLOW_SECONDS } from "../shared/entries.ts";
import { type HookTable, lifecycleGroups, toolNamesFor } from "../shared/hook_groups.ts";
import { type HookItems, listsOf, reconcileLists } from "../shared/hook_lists.ts";
import { groupsSetup } from "../shared/json_setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter, TOOL_NAMES } from "./adapter.ts";
import { cascadeFolder, devinFolder } from "./folder.ts";

export const devinFile = (): string => join(devinFolder(), "config.json");
export const cascadeFile = (): string => join(cascadeFolder(), "hooks.json");

const devin = groupsSetup(devinFile, devinHooks);

export const setup: Setup = {
  isPresent: () => exists(cascadeFolder()) || exists(devinFolder()),
  async install(wiring, changes) {
    return [...await devin.install(wiring, changes), ...rewire(changes, cascadeHooks(wiring))];
  },
  uninstall(changes) {
    rewire(changes, {});
    return devin.uninstall(changes);
  },
  print: async (wiring) => ({
    [devinFile()]: await devin.print(wiring),
    [cascadeFile()]: { hooks: listsOf(cascadeHooks(wiring)) },
  }),
};

export const places: Places = {
  needsDirective: true,
  servers: jsonServers(() => [cascadeFolder(), devinFolder()].map((folder) => join(folder, "mcp_config.json"))),
  directive: (worktree) => ({
    path: join(worktree, ".windsurf", "rules", "rouse.md"),
    frontMatter: ["trigger: always_on"],
  }),
  skills: { folder: () => join(cascadeFolder(), "skills") },
};

function rewire(changes: Changes, hooks: HookItems): string[] {
  return changes.editJson(cascadeFile(), { strict: false }, (document) => reconcileLists(document, ["hooks"], hooks));
}

// One event that Devin does not know, such as PreCompact, makes it ignore all the hooks in the file.
function devinHooks(wiring: Wiring): HookTable {
  const { PreCompact: _, ...seconds } = lifecycleSeconds(wiring);
  if (wiring.events.has("compacted")) {
    Object.assign(seconds, { PostCompaction: QUICK_SECONDS, PostToolUse: SLOW_SECONDS });
  }
  const command = typedCommand(hookWords(wiring, adapter.name));
  return lifecycleGroups(
    seconds,
    toolNamesFor(wiring.tools, TOOL_NAMES),
    (timeout) => ({ type: "command", command, timeout }),
  );
}

function cascadeHooks(wiring: Wiring): HookItems {
  const { events, tools } = wiring;
  const entry = { command: typedCommand(hookWords(wiring, adapter.name)), show_output: false };
  return {
    ...(events.has("prompt") && { pre_user_prompt: entry }),
    ...(tools.has("shell") && { pre_run_command: entry }),
    ...(events.has("reply") && { post_write_code: entry, post_cascade_response: entry }),
  };
}
