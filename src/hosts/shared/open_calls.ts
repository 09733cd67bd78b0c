// In most transcripts a tool call and its result are two records. The call waits in the memo for its result.
import type { Entry } from "../../core/entry.ts";
import type { Tool } from "../../core/event.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { clip } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";

type OpenCall = Extract<Tool, { kind: "shell" | "edit" }> | { kind: "dispatch"; task: string };

export interface OpenCalls extends JsonObject {
  calls?: [id: string, call: OpenCall][];
}

export interface CallResult {
  output: string;
  failed: boolean;
  /** Absent for a command that was refused, or runs on in the background. */
  exitCode?: unknown;
}

const OPEN_CALL_LIMIT = 32;
const TEXT_LIMIT = 2_000;

/** `task` is what a subagent is asked to do. */
export function openCall(memo: OpenCalls, id: unknown, tool: Tool, task?: unknown): Entry[] {
  const stored = (text: unknown) => clip(redact(asText(text) ?? ""), TEXT_LIMIT);
  if (tool.kind !== "other" && typeof id === "string") {
    const call: OpenCall = tool.kind === "shell"
      ? { kind: "shell", command: stored(tool.command) }
      : tool.kind === "edit"
      ? tool
      : { kind: "dispatch", task: stored(task) };
    memo.calls = [...memo.calls ?? [], [id, call] as [string, OpenCall]].slice(-OPEN_CALL_LIMIT);
  }
  return [{ kind: "look" }];
}

export function closeCall(memo: OpenCalls, id: unknown, { output, failed, exitCode }: CallResult): Entry[] {
  const call = memo.calls?.find(([open]) => open === id)?.[1];
  memo.calls &&= memo.calls.filter(([open]) => open !== id);
  if (call?.kind === "shell") {
    return typeof exitCode === "number" ? [{ kind: "command", command: call.command, output, exitCode }] : [];
  }
  if (!call || failed) return [];
  return [call.kind === "edit" ? call : { kind: "subagent", task: call.task, result: output }];
}
