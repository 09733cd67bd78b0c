// In most transcripts a tool call and its result are two records. The call waits in the memo for its result.
import type { Entry } from "../../core/entry.ts";
import type { Tool } from "../../core/event.ts";
import { type CallsMemo, keepCall, memoText, takeCall } from "./jsonl.ts";

type OpenCall = Extract<Tool, { kind: "shell" | "edit" }> | { kind: "dispatch"; task: string };

export type OpenCalls = CallsMemo<OpenCall>;

interface CallResult {
  output: string;
  failed: boolean;
  /** Absent for a command that was refused, or runs on in the background. */
  exitCode?: unknown;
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
