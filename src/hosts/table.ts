import { asText, isObject, type JsonObject } from "../platform/json.ts";
import type { Host } from "./host.ts";

type Hookable = Host & Required<Pick<Host, "load">>;

/** Detection takes the last row that recognises a payload, so the hosts that others imitate come first. */
export const HOSTS: Host[] = [
  {
    name: "claude-code",
    title: "Claude Code",
    recognises: (payload) => typeof payload.hook_event_name === "string",
    sessionVariable: "CLAUDE_CODE_SESSION_ID",
    load: () => import("./claude-code/adapter.ts"),
    probe: () => import("./claude-code/probe.ts"),
    transcripts: () => import("./claude-code/transcripts.ts"),
    subagents: () => import("./claude-code/subagents.ts"),
    setup: () => import("./claude-code/setup.ts"),
    places: () => import("./claude-code/places.ts"),
  },
  {
    name: "codex",
    title: "Codex",
    recognises: ({ transcript_path: path, turn_id: turn }) =>
      path === null || turn !== undefined || /[\\/]rollout-[^\\/]*$/.test(asText(path) ?? ""),
    sessionVariable: "CODEX_THREAD_ID",
    load: () => import("./codex/adapter.ts"),
    probe: () => import("./codex/probe.ts"),
    transcripts: () => import("./codex/transcripts.ts"),
    subagents: () => import("./codex/subagents.ts"),
    setup: () => import("./codex/setup.ts"),
    places: () => import("./codex/places.ts"),
  },
  {
    name: "gemini-cli",
    title: "Gemini CLI",
    recognises: ({ hook_event_name: name, timestamp, transcript_path: path }) =>
      /^(?:Before|After)[A-Z]|^PreCompress$/.test(asText(name) ?? "") ||
      (timestamp !== undefined && /[\\/]chats[\\/]/.test(asText(path) ?? "")),
    load: () => import("./gemini-cli/adapter.ts"),
    probe: () => import("./gemini-cli/probe.ts"),
    transcripts: () => import("./gemini-cli/transcripts.ts"),
    setup: () => import("./gemini-cli/setup.ts"),
    places: () => import("./gemini-cli/places.ts"),
  },
  {
    name: "openclaw",
    title: "OpenClaw",
    load: () => import("./openclaw/adapter.ts"),
    probe: () => import("./openclaw/probe.ts"),
    setup: () => import("./openclaw/setup.ts"),
    places: () => import("./openclaw/places.ts"),
  },
  {
    name: "hermes",
    title: "Hermes Agent",
    recognises: (payload) => isObject(payload.extra),
    load: () => import("./hermes/adapter.ts"),
    probe: () => import("./hermes/probe.ts"),
    setup: () => import("./hermes/setup.ts"),
    places: () => import("./hermes/places.ts"),
  },
  {
    name: "antigravity",
    title: "Antigravity",
    recognises: (payload) => payload.conversationId !== undefined,
    load: () => import("./antigravity/adapter.ts"),
    probe: () => import("./antigravity/probe.ts"),
    transcripts: () => import("./antigravity/transcripts.ts"),
    setup: () => import("./antigravity/setup.ts"),
    places: () => import("./antigravity/places.ts"),
  },
  {
    name: "cursor",
    title: "Cursor",
    recognises: (payload) => payload.cursor_version !== undefined,
    load: () => import("./cursor/adapter.ts"),
    probe: () => import("./cursor/probe.ts"),
    setup: () => import("./cursor/setup.ts"),
    places: () => import("./cursor/places.ts"),
  },
  {
    name: "windsurf",
    title: "Windsurf",
    setup: () => import("./windsurf/setup.ts"),
    places: () => import("./windsurf/places.ts"),
  },
  {
    name: "cline",
    title: "Cline",
    setup: () => import("./cline/setup.ts"),
    places: () => import("./cline/places.ts"),
  },
];

export function findHost(name: string): Hookable {
  const hookable = HOSTS.filter(isHookable);
  const host = hookable.find((row) => row.name === name);
  if (!host) throw new Error(`Unknown host "${name}": use one of ${hookable.map((row) => row.name).join(", ")}`);
  return host;
}

export function detectHost(payload: JsonObject): Hookable {
  const host = HOSTS.filter(isHookable).findLast((row) => row.recognises?.(payload));
  if (!host) throw new Error("The payload does not tell its host: name it, as in `rouse hook codex`");
  return host;
}

export function hostTitle(name: string): string {
  return HOSTS.find((row) => row.name === name)?.title ?? name;
}

function isHookable(host: Host): host is Hookable {
  return host.load !== undefined;
}
