// A hook is a script that is named after its event.
import type { Changes } from "../../edit/changes.ts";
import { exists, factsOf } from "../../platform/files.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { powershellCommand } from "../../platform/quote.ts";
import { tildePath } from "../../platform/system.ts";
import type { Places } from "../places.ts";
import type { Setup, Wiring } from "../setup.ts";
import { failingOpen, hookWords } from "../shared/entries.ts";
import { editsOf } from "../shared/json_setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter } from "./adapter.ts";
import { clineFolder, dataFolder, extensionFolders, hookFolders } from "./folder.ts";

/** Each script, with the event that it is there for. */
const SCRIPTS = {
  TaskStart: "reply",
  UserPromptSubmit: "prompt",
  PreToolUse: "tool",
  PostToolUse: "start",
  TaskComplete: "reply",
} as const;
export const EVENTS: string[] = Object.keys(SCRIPTS);
const SIGNATURE = "# Written by rouse install, which also replaces it; rouse uninstall removes it.\n";
const OPENING = IS_WINDOWS ? SIGNATURE : `#!/bin/sh\n${SIGNATURE}`;

export const setup: Setup = {
  isPresent: () => exists(clineFolder()) || extensionFolders().length > 0,
  ...editsOf(commandsFor, (commands) => commands, rewire),
};

export const places: Places = {
  needsDirective: true,
  servers: jsonServers(() =>
    [dataFolder(), ...extensionFolders()].map((data) => join(data, "settings", "cline_mcp_settings.json"))
  ),
  directive(worktree) {
    const rules = join(worktree, ".clinerules");
    // It was once a single file, and Cline still reads that.
    return factsOf(rules)?.kind === "file"
      ? { path: rules }
      : { path: join(rules, "rouse.md"), frontMatter: ["description: Reload after a compaction"] };
  },
  skills: { folder: () => join(clineFolder(), "skills") },
};

export function scriptFile(folder: string, event: string): string {
  return join(folder, IS_WINDOWS ? `${event}.ps1` : event);
}

/** The command line in a script that `install` wrote. */
export function commandIn(changes: Changes, file: string): string | undefined {
  try {
    const text = changes.read(file);
    return text?.startsWith(OPENING) ? text.slice(OPENING.length).trim() : undefined;
  } catch {
    return undefined; // A compiled program, and so the user's.
  }
}

function commandsFor(wiring: Wiring): Record<string, string> {
  const words = hookWords(wiring, adapter.name);
  const command = IS_WINDOWS ? powershellCommand(words) : failingOpen(words);
  const wanted = Object.entries(SCRIPTS).filter(([, kind]) => wiring.events.has(kind));
  return Object.fromEntries(wanted.map(([event]) => [event, command]));
}

function rewire(changes: Changes, commands: Record<string, string>): string[] {
  const notes: string[] = [];
  for (const event of EVENTS) {
    const files = hookFolders().map((folder) => scriptFile(folder, event));
    const isOurs = (file: string) => commandIn(changes, file) !== undefined;
    const place = commands[event] && files.find((file) => isOurs(file) || !exists(file));
    for (const file of files) {
      if (file === place) changes.write(file, `${OPENING}${commands[event]}\n`);
      else if (isOurs(file)) changes.write(file, undefined);
    }
    if (commands[event] && place !== files[0]) {
      const unreached = place ? "the editor extension does not run Rouse" : "Rouse does not run";
      notes.push(`${tildePath(files[0]!)} is yours, so ${unreached} at that event. Have it call: ${commands[event]}`);
    }
  }
  return notes;
}
