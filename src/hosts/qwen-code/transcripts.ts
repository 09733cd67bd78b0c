import type { Entry } from "../../core/entry.ts";
import type { Transcripts } from "../../core/host.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { env, WORKING_DIRECTORY } from "../../platform/system.ts";
import { planItemsOf, textEntries, textOf, textsOf, timeOf, withoutElements } from "../shared/content.ts";
import { movableFolder } from "../shared/folders.ts";
import { jsonlReader, type Line, type RecordFormat } from "../shared/jsonl.ts";
import { closeCall, openCall, type OpenCalls } from "../shared/open_calls.ts";
import { type RewindMemo, rewindsBefore, type TreeShape } from "../shared/rewinds.ts";
import { toolOf } from "./adapter.ts";
import { qwenFolder } from "./folder.ts";

type Memo = OpenCalls & RewindMemo;

const TREE: TreeShape = { idKey: "uuid", parentKey: "parentUuid", isMessage: ({ type }) => type !== "system" };
const HOST_ELEMENTS = ["qwen:user-prompt-submit-context", "system-reminder"];
/** The host appends the files named with `@` below this line. */
const ATTACHMENTS = "--- Content from referenced files ---";
const AFTER_SUMMARY = "\n\nResume the prior task using the summary above.";

export const records: RecordFormat = {
  entriesOf(record, memo: Memo, line) {
    memo.isTree ||= typeof record.parentUuid === "string";
    const entries = record.isSidechain === true ? [] : entriesOf(record, memo, line);
    if (entries.length === 0) return entries;
    const [cwd, branch, session] = [record.cwd, record.gitBranch, record.sessionId].map(asText);
    const at = timeOf(record.timestamp);
    return [{ kind: "place", cwd, branch, session } as const, ...entries].map((entry) => ({ ...entry, at }));
  },
};

export const transcripts: Transcripts = {
  folders: () => [join(env("QWEN_RUNTIME_DIR") ? movableFolder("QWEN_RUNTIME_DIR") : qwenFolder(), "projects")],
  sessionOf: (path) => /[\\/]chats[\\/]([\w-]+)\.jsonl$/.exec(path)?.[1],
  recognises: ({ sessionId, message }) => typeof sessionId === "string" && Array.isArray(asObject(message).parts),
  read: jsonlReader(records),
};

function entriesOf(record: JsonObject, memo: Memo, line: Line): Entry[] {
  const parts = asList(asObject(record.message).parts).map(asObject).filter(({ thought }) => thought !== true);
  const details = asObject(record.systemPayload);
  switch (record.type) {
    case "user": {
      // The other subtypes are notifications, timers and the like.
      const isMidTurn = record.subtype === "mid_turn_user_message";
      if (record.subtype !== undefined && !isMidTurn) return [];
      const written = (isMidTurn && asText(details.displayText)) || textOf(parts);
      const text = withoutElements(written, HOST_ELEMENTS).split(ATTACHMENTS, 1)[0]!.trim();
      if (!text) return [];
      memo.lastPromptOffset = line.offset;
      return [{ kind: "prompt", text }];
    }
    case "assistant":
      return parts.flatMap(({ text, functionCall }): Entry[] => {
        if (functionCall) return callEntries(asObject(functionCall), memo, asText(record.cwd) ?? WORKING_DIRECTORY);
        return textsOf([text]).filter((text) => text.trim()).map((text) => ({ kind: "reply", text }));
      });
    case "tool_result":
      return parts.flatMap(({ functionResponse }) => resultEntries(asObject(functionResponse), record, memo));
    case "system": {
      if (record.subtype === "rewind") return rewindsBefore(record.parentUuid, memo, line, TREE);
      if (record.subtype !== "chat_compression") return [];
      const [summary] = textOf(asObject(asList(details.compressedHistory)[0]).parts).split(AFTER_SUMMARY, 1);
      return [{ kind: "compaction" }, ...textEntries("summary", summary)];
    }
  }
  return [];
}

function callEntries({ id, name, args }: JsonObject, memo: Memo, cwd: string): Entry[] {
  const input = asObject(args);
  if (name === "todo_write") return [{ kind: "plan", tasks: planItemsOf(input.todos, "content") }];
  if (name === "exit_plan_mode") return textsOf([input.plan]).map((text) => ({ kind: "reply", text, isPlan: true }));
  return openCall(memo, id, toolOf(asText(name) ?? "", input, cwd), input.description);
}

function resultEntries({ id, response }: JsonObject, { toolCallResult }: JsonObject, memo: Memo): Entry[] {
  const { output, error } = asObject(response);
  const text = asText(output) ?? asText(error) ?? "";
  // Older versions have only the text that the model gets.
  const [start, end] = [text.indexOf("\nOutput: "), text.lastIndexOf("\nError: ")];
  const code = start < 0 || end < start ? undefined : /\nExit Code: (\d+)/.exec(text.slice(end))?.[1];
  const shown = asObject(asObject(toolCallResult).resultDisplay);
  return closeCall(memo, id, {
    output: shown.type === "shell_result" ? asText(shown.output) ?? "" : code ? text.slice(start + 9, end) : text,
    exitCode: shown.exitCode ?? (code && Number(code)),
    failed: error !== undefined,
  });
}
