import type { Changes } from "../../edit/changes.ts";
import { firstPresent, type Places } from "../places.ts";
import { toolNamesFor } from "../shared/hook_groups.ts";
import { type HookItems, listsOf, reconcileLists } from "../shared/hook_lists.ts";
import { failingOpen, hookWords, QUICK_SECONDS, SLOW_SECONDS } from "../shared/entries.ts";
import { exists } from "../../platform/files.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { unquotedCommand } from "../../platform/quote.ts";
import type { Setup, Wiring } from "../setup.ts";
import { editsOf } from "../shared/json_setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter } from "./adapter.ts";
import { configFolder, surfaceFolders } from "./folder.ts";
import { TOOL_NAMES } from "./steps.ts";

/** The file's top-level keys are the names of hooks. */
const HOOK_NAME = "rouse";

export function hooksFile(): string {
  return join(configFolder(), "hooks.json");
}

export const setup: Setup = {
  isPresent: () => [...surfaceFolders(), configFolder()].some(exists) || findOnPath("agy") !== undefined,
  ...editsOf(hooksFor, (hooks) => ({ [HOOK_NAME]: listsOf(hooks) }), rewire),
  install(wiring, changes) {
    if (lineOf(hookWords(wiring, adapter.name))) return rewire(changes, hooksFor(wiring));
    rewire(changes, {});
    return [
      "No hook was added, because it cannot start a program whose path needs quotes. Move rouse.exe, and any folder " +
      "given as --home, to a path without spaces, and run rouse install again.",
    ];
  },
};

export const places: Places = {
  servers: jsonServers(() => [join(configFolder(), "mcp_config.json")], true),
  directive: (worktree) => ({ path: firstPresent(worktree, ["GEMINI.md", "AGENTS.md"], "GEMINI.md") }),
  skills: { folder: () => join(configFolder(), "skills") },
};

function rewire(changes: Changes, hooks: HookItems): string[] {
  return changes.editJson(hooksFile(), { strict: true }, (document) => {
    const notes = reconcileLists(document, [HOOK_NAME], hooks);
    if (document.get([HOOK_NAME, "enabled"]) === false) {
      notes.push(`Rouse does not run until you remove "enabled" from "${HOOK_NAME}" in ${document.path}.`);
    }
    return notes;
  });
}

// On Windows the host hands double quotes on as part of the program's name.
function lineOf(words: string[]): string | undefined {
  if (!IS_WINDOWS) return failingOpen(words);
  const line = unquotedCommand(words);
  return line && `${line} 2>nul || exit 0`;
}

function hooksFor(wiring: Wiring): HookItems {
  const { events, tools } = wiring;
  // Older builds do not name the event in the payload.
  const entry = (event: string, timeout: number) => ({
    type: "command",
    command: lineOf([...hookWords(wiring, adapter.name), "--event", event]),
    timeout,
  });
  const names = toolNamesFor(tools, TOOL_NAMES);
  const hooks: HookItems = {};
  if (events.has("start") || events.has("compacted") || events.has("prompt")) {
    hooks.PreInvocation = entry("PreInvocation", SLOW_SECONDS);
  }
  if (names.length > 0) hooks.PreToolUse = { matcher: names.join("|"), hooks: [entry("PreToolUse", QUICK_SECONDS)] };
  if (events.has("reply")) hooks.Stop = entry("Stop", QUICK_SECONDS);
  return hooks;
}
