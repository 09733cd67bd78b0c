import { asText, isObject, type JsonObject } from "../platform/json.ts";
import { env } from "../platform/system.ts";
import type { Host } from "./host.ts";

/** Detection takes the last row that recognises a payload, so the hosts that others imitate come first. */
export const HOSTS: Host[] = [
  {
    name: "claude-code",
    title: "Claude Code",
    reopen: "claude --resume",
    recognises: (payload) => typeof payload.hook_event_name === "string",
    sessionVariable: "CLAUDE_CODE_SESSION_ID",
    teamFile: ".claude/settings.json",
    load: () => import("./claude-code/adapter.ts"),
    transcripts: () => import("./claude-code/transcripts.ts"),
    subagents: () => import("./claude-code/subagents.ts"),
  },
  {
    name: "codex",
    title: "Codex",
    reopen: "codex resume",
    recognises: ({ transcript_path: path, turn_id: turn }) =>
      path === null || turn !== undefined || /[\\/]rollout-[^\\/]*$/.test(asText(path) ?? ""),
    sessionVariable: "CODEX_THREAD_ID",
    teamFile: ".codex/hooks.json",
    load: () => import("./codex/adapter.ts"),
    transcripts: () => import("./codex/transcripts.ts"),
    subagents: () => import("./codex/subagents.ts"),
  },
  {
    name: "gemini-cli",
    title: "Gemini CLI",
    reopen: "gemini --resume",
    recognises: ({ hook_event_name: name, timestamp, transcript_path: path }) =>
      /^(?:Before|After)[A-Z]|^PreCompress$/.test(asText(name) ?? "") ||
      (timestamp !== undefined && /[\\/]chats[\\/]/.test(asText(path) ?? "")),
    shellVariable: "GEMINI_CLI",
    load: () => import("./gemini-cli/adapter.ts"),
    transcripts: () => import("./gemini-cli/transcripts.ts"),
  },
  {
    name: "qwen-code",
    title: "Qwen Code",
    reopen: "qwen --resume",
    recognises: ({ permission_mode: mode, timestamp, transcript_path: path }) =>
      mode !== undefined && timestamp !== undefined && /[\\/]chats[\\/]/.test(asText(path) ?? ""),
    sessionVariable: "QWEN_CODE_SESSION_ID",
    load: () => import("./qwen-code/adapter.ts"),
    transcripts: () => import("./qwen-code/transcripts.ts"),
  },
  {
    name: "copilot-cli",
    title: "Copilot CLI",
    reopen: "copilot --resume",
    recognises: ({ sessionId, timestamp }) => sessionId !== undefined && typeof timestamp === "number",
    sessionVariable: "COPILOT_AGENT_SESSION_ID",
    load: () => import("./copilot-cli/adapter.ts"),
    transcripts: () => import("./copilot-cli/transcripts.ts"),
  },
  {
    name: "pi",
    title: "pi",
    reopen: "pi --session",
    sessionVariable: "PI_SESSION_ID",
    load: () => import("./pi/adapter.ts"),
    transcripts: () => import("./pi/transcripts.ts"),
  },
  {
    name: "opencode",
    title: "OpenCode",
    reopen: "opencode --session",
    shellVariable: "OPENCODE",
    load: () => import("./opencode/adapter.ts"),
  },
  {
    name: "openclaw",
    title: "OpenClaw",
    load: () => import("./openclaw/adapter.ts"),
  },
  {
    name: "hermes",
    title: "Hermes Agent",
    reopen: "hermes --resume",
    recognises: (payload) => isObject(payload.extra),
    load: () => import("./hermes/adapter.ts"),
  },
  {
    name: "antigravity",
    title: "Antigravity",
    recognises: (payload) => payload.conversationId !== undefined,
    load: () => import("./antigravity/adapter.ts"),
    transcripts: () => import("./antigravity/transcripts.ts"),
  },
  {
    name: "cursor",
    title: "Cursor",
    recognises: (payload) => payload.cursor_version !== undefined,
    shellVariable: "CURSOR_AGENT",
    load: () => import("./cursor/adapter.ts"),
  },
  {
    name: "windsurf",
    title: "Windsurf",
    recognises: (payload) =>
      payload.agent_action_name !== undefined ||
      (payload.hook_event_name !== undefined && payload.transcript_path === undefined &&
        (env("DEVIN_PROJECT_DIR") !== undefined || (payload.prompt_id !== undefined && payload.cwd === undefined))),
    load: () => import("./windsurf/adapter.ts"),
  },
  {
    name: "cline",
    title: "Cline",
    recognises: (payload) => payload.clineVersion !== undefined,
    load: () => import("./cline/adapter.ts"),
  },
];

export function findHost(name: string): Host {
  const host = HOSTS.find((row) => row.name === name);
  if (!host) throw new Error(`Unknown host "${name}": use one of ${HOSTS.map((row) => row.name).join(", ")}`);
  return host;
}

export function detectHost(payload: JsonObject): Host {
  const host = HOSTS.findLast((row) => row.recognises?.(payload));
  if (!host) throw new Error("The payload does not tell its host: name it, as in `rouse hook codex`");
  return host;
}

/**
 * Some builds of Cursor refuse a tool call when a hook prints nothing, even a hook that it borrows from Claude Code.
 * Its check of an answer takes one without `permission`, which approves nothing.
 */
export function emptyAnswerTo({ cursor_version: cursor, hook_event_name: name }: JsonObject): string | undefined {
  return cursor !== undefined && (name === "preToolUse" || name === "beforeShellExecution") ? "{}" : undefined;
}

export function hostTitle(name: string): string {
  return HOSTS.find((row) => row.name === name)?.title ?? name;
}
