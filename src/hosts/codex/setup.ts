import type { Changes } from "../../edit/changes.ts";
import { editToml } from "../../edit/toml_document.ts";
import { firstPresent, type Places, sharedSkill } from "../places.ts";
import { handWrittenNotes, type HookTable, reconcileHooks } from "../shared/hook_groups.ts";
import { failingOpen, hookWords, orSayMissing, QUICK_SECONDS, residentEntry, SLOW_SECONDS } from "../shared/entries.ts";
import { exists } from "../../platform/files.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { posixCommand, powershellCommand } from "../../platform/quote.ts";
import type { Setup, Wiring } from "../setup.ts";
import { adapter } from "./adapter.ts";
import { compactReloadProjects } from "./compact_reload.ts";
import { codexFolder } from "./folder.ts";
import { trustNotes } from "./trust.ts";
import type { JsonObject } from "../../platform/json.ts";

/** The most that Codex allows for SessionEnd. */
const END_SECONDS = 3;

export function hooksFile(): string {
  return join(codexFolder(), "hooks.json");
}

export const setup: Setup = {
  isPresent: () => exists(codexFolder()) || findOnPath("codex") !== undefined,
  movable: { variable: "CODEX_HOME", file: hooksFile, below: "hooks.json" },
  minimum: { program: "codex", version: "0.145.0" },
  install: (wiring, changes) => rewire(changes, hooksFor(wiring)),
  uninstall: (changes) => rewire(changes, {}),
  print: (wiring) => ({ hooks: hooksFor(wiring) }),
  teamNote: 'each colleague must trust the folder, and then the entries on its "Hooks need review" screen.',
  registeredElsewhere: compactReloadProjects,
};

export const places: Places = {
  resident: {
    // In a subagent the calling thread is not the session, and its id is the agent's.
    missingFields: ({ session_id: session }, { threadId }) => threadId === session ? {} : { agent_id: threadId },
  },
  servers: {
    files: () => [join(codexFolder(), "config.toml")],
    key: ["mcp_servers"],
    // Codex gives a server only the variables that its entry names.
    fields: { env_vars: ["CODEX_HOME", "CLAUDE_CONFIG_DIR", "ROUSE_OFF"] },
    edit: editToml,
  },
  directive: (worktree) => ({ path: firstPresent(worktree, ["AGENTS.override.md"], "AGENTS.md") }),
  skills: {
    // Not ~/.agents/skills, which other hosts read too.
    folder: () => join(codexFolder(), "skills"),
    namesakes: (name) => [sharedSkill(name)],
  },
};

function rewire(changes: Changes, hooks: HookTable): string[] {
  const notes: string[] = [];
  changes.editJson(hooksFile(), { strict: true }, (document) => {
    const before = document.get(["hooks"]);
    reconcileHooks(document, hooks);
    notes.push(...trustNotes(before, document.get(["hooks"])));
    if (Object.keys(hooks).length === 0) return;
    notes.push(...handWrittenNotes(document));
    const stray = Object.keys(document.get([]) as object).find((key) => key !== "hooks" && key !== "description");
    if (stray) notes.push(`Codex ignores all of ${document.path} until you remove its top-level key "${stray}".`);
  });
  return notes;
}

// Editing an entry loses the user's trust in it, so no entry depends on the config: it is either there or not.
function hooksFor(wiring: Wiring): HookTable {
  const { events, tools } = wiring;
  const words = hookWords(wiring, adapter.name);
  const command = { type: "command", ...commandOf(words, wiring) };
  const capturing = (timeout: number) => [{ ...command, timeout }];
  const injecting = (timeout: number) => [{ ...command, timeout, additionalContextLimit: 0 }];
  const hooks: HookTable = {};
  if (events.has("start") || events.has("compacted")) {
    hooks.SessionStart = [{ hooks: injecting(SLOW_SECONDS).map((entry) => orSayMissing(entry, wiring)) }];
  }
  if (events.has("prompt")) hooks.UserPromptSubmit = [{ hooks: injecting(SLOW_SECONDS) }];
  if (events.has("tool")) {
    // No `agent_id`: Codex fails a hook that names a field which the payload lacks.
    const shell = wiring.resident
      ? [{ ...residentEntry(adapter.name), timeout: QUICK_SECONDS }]
      : injecting(QUICK_SECONDS);
    hooks.PreToolUse = [
      ...(tools.has("shell") ? [{ matcher: "Bash", hooks: shell }] : []),
      ...(tools.has("edit") ? [{ matcher: "apply_patch", hooks: injecting(QUICK_SECONDS) }] : []),
      ...(tools.has("dispatch") ? [{ matcher: ".*spawn_agent", hooks: injecting(QUICK_SECONDS) }] : []),
    ];
  }
  if (events.has("reply")) {
    hooks.Stop = [{ hooks: capturing(QUICK_SECONDS).map((entry) => ({ ...entry, async: true })) }];
  }
  if (events.has("compacting")) hooks.PreCompact = [{ hooks: capturing(QUICK_SECONDS) }];
  if (events.has("compacted")) hooks.PostCompact = [{ hooks: capturing(QUICK_SECONDS) }];
  if (events.has("end")) hooks.SessionEnd = [{ hooks: capturing(END_SECONDS) }];
  return hooks;
}

function commandOf(words: string[], { portable }: Wiring): JsonObject {
  const [command, commandWindows] = [posixCommand(words), powershellCommand(words)];
  if (!portable) return IS_WINDOWS ? { command, commandWindows } : { command };
  return {
    command: failingOpen(words),
    commandWindows: `if (Get-Command ${words[0]} -ErrorAction SilentlyContinue) { ${commandWindows} }`,
  };
}
