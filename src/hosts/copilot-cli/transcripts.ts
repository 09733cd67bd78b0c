// A rewind needs no care here: the host cuts the file, which is then read again.
import type { Entry } from "../../core/entry.ts";
import type { Transcripts } from "../../core/host.ts";
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import { textEntries, timeOf } from "../shared/content.ts";
import { jsonlReader, type RecordFormat } from "../shared/jsonl.ts";
import { closeCall, openCall, type OpenCalls } from "../shared/open_calls.ts";
import { toolOf } from "./adapter.ts";
import { sessionsFolder } from "./folder.ts";

const EXIT_LINE = /\n?<(?:shellId: \S{1,80} completed|exited) with exit code (\d+)>/;

export const records: RecordFormat = {
  skips: (lineStart) => /^\{"type":"(?:hook|system|model)\./.test(lineStart),

  entriesOf({ type, data, timestamp, agentId }, memo: OpenCalls) {
    const isSubagents = agentId !== undefined || asObject(data).parentToolCallId !== undefined;
    const at = timeOf(timestamp);
    return isSubagents ? [] : entriesOf(type, asObject(data), memo).map((entry) => ({ ...entry, at }));
  },
};

export const transcripts: Transcripts = {
  folders: () => [sessionsFolder()],
  sessionOf: (path) => /[\\/]([\w-]+)[\\/]events\.jsonl$/.exec(path)?.[1],
  recognises: ({ type, data }) => (type === "session.start" || type === "user.message") && data !== undefined,
  read: jsonlReader(records),
};

function entriesOf(type: unknown, data: JsonObject, memo: OpenCalls): Entry[] {
  switch (type) {
    case "session.start":
    case "session.resume":
    case "session.context_changed": {
      const { cwd, branch } = asObject(data.context ?? data);
      return [{ kind: "place", cwd: asText(cwd), branch: asText(branch), session: asText(data.sessionId) }];
    }
    case "user.message":
      // A source is named for what a skill, a hook or another agent sent.
      return (data.source ?? "user") !== "user" || data.isAutopilotContinuation
        ? []
        : textEntries("prompt", data.content);
    case "assistant.message":
      return textEntries("reply", data.content);
    case "session.task_complete":
      return textEntries("reply", data.summary);
    case "tool.execution_start": {
      const tool = toolOf(data.toolName, data.arguments);
      return openCall(memo, data.toolCallId, tool, asObject(data.arguments).description);
    }
    case "tool.execution_complete": {
      const text = asText(asObject(data.result).content) ?? "";
      const exit = EXIT_LINE.exec(text);
      const exitCode = asObject(data.shellExecution).exitCode ?? (exit && Number(exit[1]));
      return closeCall(memo, data.toolCallId, { output: text.slice(0, exit?.index), exitCode, failed: !data.success });
    }
    case "session.compaction_complete":
      return data.success ? [{ kind: "compaction" }, ...textEntries("summary", data.summaryContent)] : [];
  }
  return [];
}
