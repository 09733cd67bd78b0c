import { asList, asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { clip } from "../../platform/text.ts";
import type { Entry } from "../../core/entry.ts";
import { textEntries, timeOf } from "../shared/content.ts";
import type { Transcripts } from "../../core/host.ts";
import { jsonlReader, memoText, type RecordFormat } from "../shared/jsonl.ts";
import { surfaceFolders } from "./folder.ts";
import { promptOf, toolOf } from "./steps.ts";

/** The calls of the last planning step wait here, in order, for the steps that report them. These carry no id. */
interface Memo extends JsonObject {
  commands?: string[];
  edits?: string[];
}

const OPEN_CALL_LIMIT = 32;
const OUTCOME = /The command (?:completed successfully|failed with exit code: ?(\d{1,3}))/;

export const records: RecordFormat = {
  entriesOf(record, memo: Memo) {
    const at = timeOf(record.created_at);
    return entriesOf(record, memo).map((entry) => ({ ...entry, at }));
  },
};

export const transcripts: Transcripts = {
  folders: () => surfaceFolders().map((folder) => join(folder, "brain")),
  sessionOf: (path) => /[\\/]([\w-]+)[\\/]\.system_generated[\\/]logs[\\/]transcript\.jsonl$/.exec(path)?.[1],
  recognises: (record) => typeof record.step_index === "number" && typeof record.type === "string",
  read: jsonlReader(records),
};

function entriesOf(step: JsonObject, memo: Memo): Entry[] {
  const content = asText(step.content) ?? "";
  switch (step.type) {
    case "USER_INPUT":
      return textEntries("prompt", promptOf(content, step.source));
    case "PLANNER_RESPONSE":
      openCalls(asList(step.tool_calls).map(asObject), memo);
      return content.trim() ? [{ kind: "reply", text: content }] : [];
    case "RUN_COMMAND": {
      const command = memo.commands?.shift();
      const outcome = OUTCOME.exec(content);
      if (!command || !outcome) return [];
      const output = content.slice(outcome.index + outcome[0].length).replace(/^[.\s]*Output:/, "").trim();
      return [{ kind: "command", command, output, exitCode: Number(outcome[1] ?? 0) }];
    }
    case "CODE_ACTION": {
      const path = memo.edits?.shift();
      return path && step.status !== "ERROR" ? [{ kind: "edit", paths: [path] }] : [];
    }
    case "CHECKPOINT":
      return [{ kind: "compaction" }];
  }
  return [];
}

function openCalls(calls: JsonObject[], memo: Memo): void {
  const tools = calls.slice(0, OPEN_CALL_LIMIT).map(({ name, args }) => {
    const { CommandLine, TargetFile } = typeof args === "string" ? parseObject(args) ?? {} : asObject(args);
    return toolOf(asText(name) ?? "", { CommandLine: unquoted(CommandLine), TargetFile: unquoted(TargetFile) });
  });
  memo.commands = tools.flatMap((tool) => tool.kind === "shell" ? [memoText(tool.command)] : []);
  memo.edits = tools.flatMap((tool) => tool.kind === "edit" ? [clip(tool.paths[0] ?? "", 2_000)] : []);
}

// The transcript holds each argument as JSON of its own.
function unquoted(value: unknown): unknown {
  return typeof value === "string" && value.startsWith('"') ? parseObject(`{"v":${value}}`)?.v ?? value : value;
}
