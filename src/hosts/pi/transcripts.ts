import type { Entry } from "../../core/entry.ts";
import type { Transcripts } from "../../core/host.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { env, WORKING_DIRECTORY } from "../../platform/system.ts";
import { textEntries, textOf, timeOf } from "../shared/content.ts";
import { movableFolder } from "../shared/folders.ts";
import { jsonlReader, type Line, type RecordFormat } from "../shared/jsonl.ts";
import { closeCall, openCall, type OpenCalls } from "../shared/open_calls.ts";
import { type RewindMemo, rewindsBefore, type TreeShape } from "../shared/rewinds.ts";
import { toolOf } from "./adapter.ts";
import { piFolder } from "./folder.ts";

type Memo = OpenCalls & RewindMemo & { cwd?: string };

const TREE: TreeShape = {
  idKey: "id",
  parentKey: "parentId",
  isMessage: ({ type }) => type === "message" || type === "compaction",
};
const SESSIONS_VARIABLE = "PI_CODING_AGENT_SESSION_DIR";
const EXIT_LINE = /\n\nCommand exited with code (\d+)$/;
/** `/skill:name words` is stored as the skill's text, and then the words. */
const SKILL_START = /^<skill name="([^"\n]{1,100})"/;

export const records: RecordFormat = {
  entriesOf(record, memo: Memo, line) {
    memo.isTree ||= typeof record.parentId === "string";
    const at = timeOf(record.timestamp);
    return entriesOf(record, memo, line).map((entry) => ({ ...entry, at }));
  },
};

export const transcripts: Transcripts = {
  folders: () => [join(piFolder(), "sessions"), ...env(SESSIONS_VARIABLE) ? [movableFolder(SESSIONS_VARIABLE)] : []],
  sessionOf: (path) => /[\\/]\d{4}-[\dT-]{1,30}Z_([\w.-]+)\.jsonl$/.exec(path)?.[1],
  recognises: ({ type, id, cwd }) => type === "session" && typeof id === "string" && typeof cwd === "string",
  read: jsonlReader(records),
};

function entriesOf(record: JsonObject, memo: Memo, line: Line): Entry[] {
  if (record.type === "session") {
    memo.cwd = asText(record.cwd);
    return [{ kind: "place", cwd: memo.cwd, session: asText(record.id) }];
  }
  const rewinds = () => rewindsBefore(record.parentId, memo, line, TREE);
  if (record.type === "compaction") {
    return [...rewinds(), { kind: "compaction" }, ...textEntries("summary", record.summary)];
  }
  const { role, content, toolCallId, isError } = asObject(record.message);
  switch (role) {
    case "system":
      return rewinds();
    case "user": {
      const entries: Entry[] = [...rewinds(), { kind: "prompt", text: promptOf(textOf(content)) }];
      memo.lastPromptOffset = line.offset;
      return entries;
    }
    case "assistant":
      return asList(content).map(asObject).flatMap(({ type, id, name, arguments: input, text }): Entry[] => {
        if (type !== "toolCall") return textEntries("reply", text);
        return openCall(memo, id, toolOf(asText(name) ?? "", asObject(input), memo.cwd ?? WORKING_DIRECTORY));
      });
    case "toolResult": {
      const text = textOf(content);
      const exit = isError ? EXIT_LINE.exec(text) : undefined;
      const exitCode = isError ? exit && Number(exit[1]) : 0;
      return closeCall(memo, toolCallId, { output: text.slice(0, exit?.index), exitCode, failed: isError === true });
    }
  }
  return [];
}

function promptOf(text: string): string {
  const skill = SKILL_START.exec(text)?.[1];
  return skill ? `/skill:${skill} ${text.split("</skill>").at(-1)!.trim()}`.trim() : text;
}
