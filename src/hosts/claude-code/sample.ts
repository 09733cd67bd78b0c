// Writes entries as Claude Code would, for conversations that Rouse makes up to show or check itself.
import type { JsonObject } from "../../platform/json.ts";
import { resolve } from "../../platform/path.ts";
import type { Entry } from "../../core/entry.ts";
import { isoTime } from "../../platform/time.ts";

interface SamplePlace {
  session: string;
  cwd: string;
  branch?: string;
  at: number;
}

export function sampleRecords(entries: Entry[], { session, cwd, branch, at }: SamplePlace): JsonObject[] {
  const common = { sessionId: session, cwd, gitBranch: branch, timestamp: isoTime(at) };
  return entries.flatMap((entry, index) => recordsOf(entry, `toolu_${index}`, cwd))
    .map((record) => ({ ...record, ...common }));
}

export function sampleTranscript(entries: Entry[], place: SamplePlace): string {
  return sampleRecords(entries, place).map((record) => `${JSON.stringify(record)}\n`).join("");
}

function recordsOf(entry: Entry, id: string, cwd: string): JsonObject[] {
  const message = (role: string, content: unknown) => ({ type: role, message: { role, content } });
  const tool = (name: string, input: JsonObject, content: string, failed = false) => [
    message("assistant", [{ type: "tool_use", id, name, input }]),
    message("user", [{ type: "tool_result", tool_use_id: id, content, is_error: failed }]),
  ];
  switch (entry.kind) {
    case "prompt":
      return [message("user", entry.text)];
    case "reply":
      return [message("assistant", [{ type: "text", text: entry.text }])];
    case "edit":
      return tool("Edit", { file_path: resolve(cwd, entry.paths[0]!) }, "Updated.");
    case "command": {
      const { command, exitCode, output } = entry;
      return tool("Bash", { command }, exitCode ? `Exit code ${exitCode}\n${output}` : output, exitCode !== 0);
    }
    default:
      return [];
  }
}
