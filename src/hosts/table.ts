import type { JsonObject } from "../platform/json.ts";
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
    transcripts: () => import("./claude-code/transcripts.ts"),
    setup: () => import("./claude-code/setup.ts"),
  },
  {
    name: "codex",
    title: "Codex",
    recognises: ({ transcript_path: path, turn_id: turn }) =>
      path === null || turn !== undefined || /[\\/]rollout-[^\\/]*$/.test(String(path)),
    sessionVariable: "CODEX_THREAD_ID",
    load: () => import("./codex/adapter.ts"),
    transcripts: () => import("./codex/transcripts.ts"),
    setup: () => import("./codex/setup.ts"),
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
