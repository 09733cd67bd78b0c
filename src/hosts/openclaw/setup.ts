import type { Changes } from "../../edit/changes.ts";
import type { JsonPath } from "../../edit/json_document.ts";
import { type Places, sharedSkill } from "../places.ts";
import { hookWords, SIGNATURE, SLOW_SECONDS } from "../shared/entries.ts";
import { exists } from "../../platform/files.ts";
import { asList } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { tildePath } from "../../platform/system.ts";
import type { Setup, Wiring } from "../setup.ts";
import { adapter } from "./adapter.ts";
import { configSettings, editConfig, readConfig } from "./config.ts";
import { configFile, openclawFolder } from "./folder.ts";
import { PLUGIN_FILE_NAMES, PLUGIN_ID, pluginFiles } from "./plugin_files.ts";
import type { Settings } from "./protocol.ts";
import { workspaceNotes } from "./workspaces.ts";

const ENTRY = ["plugins", "entries", PLUGIN_ID];
export const PERMISSION = [...ENTRY, "hooks", "allowConversationAccess"];
/** Settings that stop the plugin when they are false. */
export const SWITCHES = [["plugins", "enabled"], [...ENTRY, "enabled"], [...ENTRY, "hooks", "allowPromptInjection"]];
const ALLOWED = ["plugins", "allow"];
const RESTART = "Restart the Gateway for this to take effect: openclaw gateway restart";

/** OpenClaw finds a plugin here by itself. A folder listed in its config instead would stop it once that was gone. */
export function pluginFolder(): string {
  return join(openclawFolder(), "extensions", PLUGIN_ID);
}

export const setup: Setup = {
  isPresent: () => exists(openclawFolder()) || exists(configFile()) || findOnPath("openclaw") !== undefined,
  movable: {
    variable: "OPENCLAW_STATE_DIR",
    file: () => join(pluginFolder(), "index.js"),
    below: "extensions/rouse/index.js",
  },

  async install(wiring, changes) {
    if (pluginState(changes) === "foreign") {
      throw new Error(`${pluginFolder()} holds a plugin that Rouse did not write. Move it away and run this again.`);
    }
    const before = changes.pending.length;
    stagePlugin(changes, pluginFiles(settingsFor(wiring)));
    const notes = enable(changes);
    if (changes.pending.length > before) notes.push(RESTART);
    return [...notes, ...obstacles(changes), ...await workspaceNotes(changes, wiring.projects)];
  },

  uninstall(changes) {
    const state = pluginState(changes);
    if (state === "foreign") return [];
    const before = changes.pending.length;
    disable(changes);
    if (state === "ours") stagePlugin(changes, {});
    return changes.pending.length > before ? [RESTART] : [];
  },

  print: (wiring) => ({
    plugins: { entries: { [PLUGIN_ID]: { enabled: true, hooks: { allowConversationAccess: true } } } },
    files: Object.fromEntries(
      Object.entries(pluginFiles(settingsFor(wiring))).map(([name, text]) => [join(pluginFolder(), name), text]),
    ),
  }),
};

export const places: Places = {
  servers: {
    files: () => [configFile()],
    key: ["mcp", "servers"],
    edit: (changes, file, edit) => edit(configSettings(changes, file)),
  },
  directive: (worktree) => ({ path: join(worktree, "AGENTS.md") }),
  skills: {
    folder: () => join(openclawFolder(), "skills"),
    namesakes: (name) => [sharedSkill(name)],
  },
};

function settingsFor(wiring: Wiring): Settings {
  const { events, tools } = wiring;
  return {
    command: hookWords(wiring, adapter.name),
    slowSeconds: SLOW_SECONDS,
    tools: [...(tools.has("shell") ? ["exec"] : []), ...(tools.has("edit") ? ["write", "edit", "apply_patch"] : [])],
    records: events.has("reply"),
  };
}

/** A file of the plugin that `texts` lacks is removed. */
function stagePlugin(changes: Changes, texts: Record<string, string>): void {
  changes.ownFolders.set(pluginFolder(), "Rouse's plugin");
  for (const name of PLUGIN_FILE_NAMES) changes.write(join(pluginFolder(), name), texts[name]);
}

function pluginState(changes: Changes): "absent" | "ours" | "foreign" {
  const read = (name: string) => changes.read(join(pluginFolder(), name));
  const manifest = join(pluginFolder(), "openclaw.plugin.json");
  if (read("index.js")?.startsWith(SIGNATURE) || changes.receipt.files[manifest]?.created) return "ours";
  return PLUGIN_FILE_NAMES.some((name) => read(name) !== undefined) ? "foreign" : "absent";
}

// A switch that the user has turned off stays off; `obstacles` tells them.
function enable(changes: Changes): string[] {
  const notes: string[] = [];
  const switchOn = (setting: JsonPath, note?: string) =>
    editConfig(changes, setting, (document, path) => {
      if (document.get(path) !== undefined) return;
      document.set(path, true);
      if (note) notes.push(note);
    });
  switchOn([...ENTRY, "enabled"]);
  switchOn(
    PERMISSION,
    `Rouse's plugin is given the permission ${
      PERMISSION.join(".")
    }, which lets it read conversations and add to prompts.`,
  );
  editConfig(changes, ALLOWED, (document, path) => {
    // An empty list allows every plugin.
    const allowed = asList(document.get(path));
    if (allowed.length === 0 || allowed.includes(PLUGIN_ID)) return;
    document.append(path, PLUGIN_ID);
    notes.push(`"${PLUGIN_ID}" is added to plugins.allow.`);
  });
  return notes;
}

function disable(changes: Changes): void {
  editConfig(changes, ALLOWED, (document, path) => {
    // Emptying the list would allow every plugin.
    const allowed = asList(document.get(path));
    if (allowed.length > 1 && allowed.includes(PLUGIN_ID)) document.remove([...path, allowed.lastIndexOf(PLUGIN_ID)]);
  });
  for (const setting of [PERMISSION, [...ENTRY, "enabled"]]) {
    editConfig(changes, setting, (document, path) => document.get(path) === true && document.remove(path));
  }
}

function obstacles(changes: Changes): string[] {
  const cures = [...SWITCHES, PERMISSION].filter((path) => readConfig(changes, path) === false)
    .map((path) => `set ${path.join(".")} to true`);
  if (asList(readConfig(changes, ["plugins", "deny"])).includes(PLUGIN_ID)) {
    cures.push(`take "${PLUGIN_ID}" out of plugins.deny`);
  }
  const notes = cures.map((cure) => `Rouse cannot work until you ${cure} in ${tildePath(configFile())}.`);
  if ([[], ["plugins"]].some((path) => readConfig(changes, [...path, "$include"]) !== undefined)) {
    notes.push(
      `If a file that ${tildePath(configFile())} includes sets plugins.allow, add "${PLUGIN_ID}" to that list.`,
    );
  }
  return notes;
}
