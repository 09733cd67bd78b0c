import type { Changes } from "../../edit/changes.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { posixCommand } from "../../platform/quote.ts";
import { firstPresent, type Places } from "../places.ts";
import { toolNamesFor } from "../shared/hook_groups.ts";
import { type HookItems, listsOf, reconcileLists } from "../shared/hook_lists.ts";
import { hookWords, QUICK_SECONDS, SLOW_SECONDS } from "../shared/entries.ts";
import { editYaml } from "../../edit/yaml_document.ts";
import { exists } from "../../platform/files.ts";
import type { Setup, Wiring } from "../setup.ts";
import { editsOf } from "../shared/json_setup.ts";
import { adapter, OWN_RULES } from "./adapter.ts";
import { configFile, hermesFolder } from "./folder.ts";
import { TOOL_NAMES } from "./turn.ts";

export const setup: Setup = {
  // Not the PATH: a JavaScript engine and other programs are called hermes too.
  isPresent: () => exists(hermesFolder()),
  movable: { variable: "HERMES_HOME", file: configFile, below: "config.yaml" },
  ...editsOf(hooksFor, (hooks) => ({ hooks: listsOf(hooks) }), rewire),
};

export const places: Places = {
  servers: { files: () => [configFile()], key: ["mcp_servers"], edit: editYaml },
  directive: (worktree) => ({ path: firstPresent(worktree, OWN_RULES, "AGENTS.md") }),
  skills: { folder: () => join(hermesFolder(), "skills") },
};

function rewire(changes: Changes, hooks: HookItems): string[] {
  const notes: string[] = [];
  editYaml(changes, configFile(), (document) => {
    const before = document.text;
    notes.push(...reconcileLists(document, ["hooks"], hooks));
    if (document.text === before || document.get(["hooks_auto_accept"]) === true) return;
    notes.unshift(
      `Start hermes in a terminal once and approve Rouse's hooks (${Object.keys(hooks).join(", ")}). It asks for ` +
        "consent at the first use of each command line, and without a terminal skips the hook in silence. " +
        "hermes --accept-hooks approves every configured hook at once.",
    );
  });
  return notes;
}

// Consent is per event and exact command line, so the line never depends on the config.
function hooksFor(wiring: Wiring): HookItems {
  const { events, tools } = wiring;
  const command = commandLine(hookWords(wiring, adapter.name));
  const names = toolNamesFor(tools, TOOL_NAMES);
  const hooks: HookItems = {};
  if (events.has("start") || events.has("compacted") || events.has("prompt")) {
    hooks.pre_llm_call = { command, timeout: SLOW_SECONDS };
  }
  if (names.length > 0) hooks.pre_tool_call = { command, matcher: names.join("|"), timeout: QUICK_SECONDS };
  if (events.has("reply")) hooks.post_llm_call = { command, timeout: QUICK_SECONDS };
  return hooks;
}

/** Hermes reads the line as `sh` does, and on Windows as `cmd` does. */
function commandLine(words: string[]): string {
  return IS_WINDOWS
    ? words.map((word) => /^[\w:./-]+$/.test(word) ? word : `"${word}"`).join(" ")
    : posixCommand(words);
}
