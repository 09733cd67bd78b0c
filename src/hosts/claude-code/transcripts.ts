import type { Entry } from "../../core/entry.ts";
import type { Transcripts } from "../../core/host.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { elementOf, textOf, textsOf, timeOf } from "../shared/content.ts";
import { jsonlReader, type Line, type RecordFormat } from "../shared/jsonl.ts";
import { claudeFolder } from "./folder.ts";
import { promptEntries, summaryEntries } from "./prompts.ts";
import { type RewindMemo, rewindsBefore, type TreeShape } from "../shared/rewinds.ts";
import { callEntries, type CallMemo, resultEntries } from "./tool_calls.ts";

type Memo = CallMemo & RewindMemo;

const TREE: TreeShape = {
  idKey: "uuid",
  parentKey: "parentUuid",
  isMessage: ({ type, subtype }) => type === "user" || type === "assistant" || subtype === "compact_boundary",
};

/** The host's last words below a summary, which a fork copies as they are. */
const SUMMARISED_TRANSCRIPT = /^[^]*\nIf you need specific details from before [^\n]*[\\/]([\w-]+)\.jsonl/;

export const records: RecordFormat = {
  skips: (lineStart) =>
    /^\{"type":"(?:api-request|file-history|call-started)|"attachment":\{"type":"(?!queued)/.test(lineStart),

  entriesOf(record, memo: Memo, line) {
    memo.isTree ||= typeof record.parentUuid === "string";
    const entries = record.isSidechain === true ? [] : entriesOf(record, memo, line);
    if (entries.length === 0) return entries;
    const place: Entry = {
      kind: "place",
      cwd: asText(record.cwd),
      branch: record.gitBranch === "HEAD" ? undefined : asText(record.gitBranch),
      session: asText(record.sessionId),
      // That is `claude -p`. Editors that are built on the SDK have other names.
      ...(record.entrypoint !== undefined && { isHeadless: record.entrypoint === "sdk-cli" }),
    };
    const at = timeOf(record.timestamp);
    return [place, ...entries].map((entry) => ({ ...entry, at }));
  },
};

export const transcripts: Transcripts = {
  folders: () => [join(claudeFolder(), "projects")],
  sessionOf: (path) => /[\\/](?!agent-)([\w-]+)\.jsonl$/.exec(path)?.[1],
  recognises: (record) => (record.type === "user" || record.type === "assistant") && "role" in asObject(record.message),
  read: jsonlReader(records),
};

function entriesOf(record: JsonObject, memo: Memo, line: Line): Entry[] {
  const { content, model } = asObject(record.message);
  const blocks = asList(content).map(asObject);
  switch (record.type) {
    case "system": {
      if (record.subtype !== "compact_boundary") return [];
      // "Summarize from here" also names an earlier record, but takes nothing back.
      const parent = "messagesSummarized" in asObject(record.compactMetadata) ? undefined : record.logicalParentUuid;
      return [...rewinds(asText(parent), memo, line), { kind: "compaction" }];
    }
    case "attachment": {
      // A prompt typed while the agent was working.
      const { type, prompt, commandMode = "prompt" } = asObject(record.attachment);
      return type === "queued_command" && commandMode === "prompt" ? promptEntries(textOf(prompt)) : [];
    }
    case "assistant":
      if (record.isApiErrorMessage === true || model === "<synthetic>") return [];
      if (typeof content === "string") return [{ kind: "reply", text: content }];
      return blocks.flatMap((block): Entry[] => {
        if (block.type === "tool_use") return callEntries(block, memo);
        return block.type === "text" ? textsOf([block.text]).map((text) => ({ kind: "reply", text })) : [];
      });
    case "user": {
      const results = blocks.filter((block) => block.type === "tool_result");
      if (results.length === 0) return userEntries(record, textOf(content), memo, line);
      return results.flatMap((result) => resultEntries(result, asObject(record.toolUseResult), memo));
    }
  }
  return [];
}

function userEntries(record: JsonObject, text: string, memo: Memo, line: Line): Entry[] {
  if (record.isCompactSummary) {
    const session = SUMMARISED_TRANSCRIPT.exec(text)?.[1];
    return summaryEntries(text).map((entry) => ({ ...entry, ...(session && { session }) }));
  }
  const entries = [...rewinds(record.parentUuid, memo, line)];
  if (text.startsWith("<task-notification>")) {
    const [task = "", result] = ["summary", "result"].map((tag) => elementOf(text, tag));
    if (result) entries.push({ kind: "subagent", task, result });
  } else if (!record.isMeta && record.promptSource !== "system") entries.push(...promptEntries(text));
  if (entries.some(({ kind }) => kind === "prompt")) memo.lastPromptOffset = line.offset;
  return entries;
}

function rewinds(parent: unknown, memo: Memo, line: Line): Entry[] {
  const found = rewindsBefore(parent, memo, line, TREE);
  if (found.length > 0) memo.calls = memo.tasks = undefined;
  return found;
}
