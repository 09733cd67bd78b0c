// In most transcripts a tool call and its result are two records. The call waits in the memo for its result.
import type { Entry } from "../../core/entry.ts";
import type { Tool } from "../../core/event.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { clip } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";

type OpenCall = Extract<Tool, { kind: "shell" | "edit" }> | { kind: "dispatch"; task: string };

export interface OpenCalls<Call = OpenCall> extends JsonObject {
  calls?: [id: string, call: Call][];
}

interface CallResult {
  output: string;
  failed: boolean;
  /** Absent for a command that was refused, or runs on in the background. */
  exitCode?: unknown;
}

const OPEN_CALL_LIMIT = 32;
const TEXT_LIMIT = 2_000;

/** Text as a memo may hold it. */
export function memoText(text: unknown, length: number = TEXT_LIMIT): string {
  return clip(redact(asText(text) ?? ""), length);
}

export function keepCall<Call>(memo: OpenCalls<Call>, id: string, call: Call): void {
  memo.calls = [...memo.calls ?? [], [id, call] as [string, Call]].slice(-OPEN_CALL_LIMIT);
}

/** Removes the call from the memo, and returns it. */
export function takeCall<Call>(memo: OpenCalls<Call>, id: unknown): Call | undefined {
  const call = memo.calls?.find(([open]) => open === id)?.[1];
  memo.calls &&= memo.calls.filter(([open]) => open !== id);
  return call;
}

/** `task` is what a subagent is asked to do. */
export function openCall(memo: OpenCalls, id: unknown, tool: Tool, task?: unknown): Entry[] {
  if (typeof id === "string") {
    if (tool.kind === "shell") keepCall(memo, id, { kind: "shell", command: memoText(tool.command) });
    if (tool.kind === "edit") keepCall(memo, id, tool);
    if (tool.kind === "dispatch") keepCall(memo, id, { kind: "dispatch", task: memoText(task) });
  }
  return [{ kind: "look" }];
}

export function closeCall(memo: OpenCalls, id: unknown, { output, failed, exitCode }: CallResult): Entry[] {
  const call = takeCall(memo, id);
  if (call?.kind === "shell") {
    return typeof exitCode === "number" ? [{ kind: "command", command: call.command, output, exitCode }] : [];
  }
  if (!call || failed) return [];
  return [call.kind === "edit" ? call : { kind: "subagent", task: call.task, result: output }];
}
