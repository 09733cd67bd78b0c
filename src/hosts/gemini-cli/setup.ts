import type { Changes } from "../../edit/changes.ts";
import { type Places, sharedSkill } from "../places.ts";
import { handWrittenNotes, type HookTable, reconcileHooks, toolNamesFor } from "../shared/hook_groups.ts";
import { failingOpen, hookWords, QUICK_SECONDS, SLOW_SECONDS } from "../shared/entries.ts";
import { factsOf, listFolder } from "../../platform/files.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { powershellCommand } from "../../platform/quote.ts";
import { compareVersions } from "../../platform/version.ts";
import type { Setup, Wiring } from "../setup.ts";
import { editsOf } from "../shared/json_setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter } from "./adapter.ts";
import { geminiFolder } from "./folder.ts";
import { TOOL_NAMES } from "./messages.ts";
import { installedVersion } from "./version.ts";

/** Before this, a hook that edits a request strips its tool calls, and the agent makes them again for ever. */
const EDITS_REQUESTS_SINCE = "0.42.0";
/** Antigravity keeps its own files in the same folder. */
const OTHERS_FILES = /^(?:antigravity.*|config|GEMINI\.md|\.DS_Store)$/;

export function settingsFile(): string {
  return join(geminiFolder(), "settings.json");
}

export const setup: Setup = {
  isPresent: () => hasOwnFolder() || findOnPath("gemini") !== undefined,
  movable: { variable: "GEMINI_CLI_HOME", file: settingsFile, below: ".gemini/settings.json" },
  ...editsOf(hooksFor, (hooks) => ({ hooks }), rewire),
  install(wiring, changes) {
    const hooks = hooksFor(wiring);
    const version = installedVersion();
    if (!version || compareVersions(version, EDITS_REQUESTS_SINCE) >= 0) return rewire(changes, hooks);
    delete hooks.BeforeModel;
    const note =
      `Version ${version} is older than ${EDITS_REQUESTS_SINCE}, so nothing comes back after a compression. ` +
      "Upgrade it, then run rouse install again.";
    return [note, ...rewire(changes, hooks)];
  },
};

export const places: Places = {
  servers: jsonServers(() => [settingsFile()]),
  directive: (worktree) => ({ path: join(worktree, "GEMINI.md") }),
  skills: {
    folder: () => join(geminiFolder(), "skills"),
    namesakes: (name) => [sharedSkill(name), join(geminiFolder(), "commands", `${name}.toml`)],
  },
};

function hasOwnFolder(): boolean {
  if (factsOf(geminiFolder())?.kind !== "folder") return false;
  const names = listFolder(geminiFolder());
  return !names.some((name) => /^(?:antigravity|config$)/.test(name)) || names.some((name) => !OTHERS_FILES.test(name));
}

function rewire(changes: Changes, hooks: HookTable): string[] {
  const notes = ["Hooks run only in folders that you have trusted in gemini."];
  changes.editJson(settingsFile(), { strict: false }, (document) => {
    reconcileHooks(document, hooks);
    notes.push(...handWrittenNotes(document));
    if (document.get(["hooksConfig", "enabled"]) === false) {
      notes.push(`No hook runs until you remove "hooksConfig.enabled" from ${document.path}.`);
    }
  });
  return notes;
}

// There is no PreCompress entry: it would run before every request, and the transcript outlives a compression.
function hooksFor(wiring: Wiring): HookTable {
  const { events, tools } = wiring;
  const words = hookWords(wiring, adapter.name);
  // PowerShell already ends with 0 when the program is missing.
  const command = IS_WINDOWS ? powershellCommand(words) : failingOpen(words);
  const entry = (seconds: number) => [{ type: "command", name: "rouse", command, timeout: seconds * 1000 }];
  const names = toolNamesFor(tools, TOOL_NAMES);
  const hooks: HookTable = {};
  if (events.has("start")) hooks.SessionStart = [{ hooks: entry(QUICK_SECONDS) }];
  if (events.has("start") || events.has("prompt")) hooks.BeforeAgent = [{ hooks: entry(SLOW_SECONDS) }];
  if (events.has("compacted")) hooks.BeforeModel = [{ hooks: entry(SLOW_SECONDS) }];
  if (names.length > 0) hooks.BeforeTool = [{ matcher: `^(${names.join("|")})$`, hooks: entry(QUICK_SECONDS) }];
  if (events.has("reply")) hooks.AfterAgent = [{ hooks: entry(QUICK_SECONDS) }];
  if (events.has("end") || events.has("compacted")) hooks.SessionEnd = [{ hooks: entry(QUICK_SECONDS) }];
  return hooks;
}
