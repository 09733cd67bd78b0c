import type { Tool } from "../../core/event.ts";
import { exists } from "../../platform/files.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { foldersUpFrom, IS_WINDOWS, join } from "../../platform/path.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import type { Adapter } from "../../core/host.ts";
import { decodeLifecycle, encodeLifecycle } from "../shared/lifecycle.ts";
import { patchedPaths } from "../shared/patch.ts";

/** Codex cuts its own copy of AGENTS.md here unless `project_doc_max_bytes` says otherwise. */
const OWN_RULES_LIMIT = 32_768;
const OVERRIDE = "AGENTS.override.md";

export const adapter: Adapter = {
  name: "codex",
  cap: { limit: 10_000, unit: "bytes", liftedByInstall: true },
  canAsk: false,
  skillPrefix: "$",

  decode(payload, eventName) {
    const call = decodeLifecycle(payload, eventName, toolOf);
    // A command's `cwd` is its own working folder, which may be anywhere. The hook itself starts in the turn's.
    if (call?.name === "PreToolUse") return { ...call, turnFolder: WORKING_DIRECTORY };
    // A subagent's compaction fires no SessionStart, so the rules wait for its next tool call.
    return call?.name === "PostCompact" && call.agent ? { ...call, events: [{ kind: "compacted" }] } : call;
  },

  commandFolder: async ({ transcript }, command) =>
    transcript && (await import("./workdir.ts")).workdirOf(transcript, command),

  encode: (answer, call, payload) =>
    encodeLifecycle(answer, call, payload, {
      // A rewrite fails without "allow", which here skips no approval.
      rewrite: { permissionDecision: "allow" },
      stop: call.name === "SessionStart" ? { continue: false, stopReason: answer.stop } : undefined,
    }),

  rules: { loaded: loadedRules, limit: OWN_RULES_LIMIT, override: OVERRIDE },
};

// From the top of the repository down. Even an empty override hides the AGENTS.md beside it.
function loadedRules(folder: string): string[] {
  const above = foldersUpFrom(folder);
  const top = above.findIndex((each) => exists(join(each, ".git")));
  return above.slice(0, Math.max(top, 0) + 1).reverse()
    .map((each) => join(each, exists(join(each, OVERRIDE)) ? OVERRIDE : "AGENTS.md"));
}

function toolOf(name: string, input: JsonObject): Tool {
  const command = asText(input.command) ?? "";
  if (name === "Bash") return { kind: "shell", command, ...(IS_WINDOWS && { shell: "powershell" }) };
  if (name === "apply_patch") return { kind: "edit", paths: patchedPaths(command) };
  if (name.endsWith("spawn_agent")) {
    return { kind: "dispatch", agentType: asText(input.agent_type) ?? "default", model: asText(input.model) };
  }
  return { kind: "other" };
}
