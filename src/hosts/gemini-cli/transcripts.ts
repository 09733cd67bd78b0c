// The log repeats itself: a message is written again as its tool calls advance, and whenever the host rewrites the
// history it copies what it keeps under new ids, up to a `$patch` line.
import { fingerprint } from "../../platform/hash.ts";
import { asList, asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { linesBefore } from "../../platform/lines.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import type { Entry } from "../../core/entry.ts";
import { planItemsOf, textOf, textsOf, timeOf, withoutElements } from "../shared/content.ts";
import type { Transcripts } from "../../core/host.ts";
import { jsonlReader, type Line, memoText, type RecordFormat } from "../shared/jsonl.ts";
import { projectRootOf, projectsFolder, sessionOf } from "./chats.ts";
import { promptOf, SUMMARY_REPLY, TOOL_NAMES } from "./messages.ts";

interface Memo extends JsonObject {
  /** Fingerprints of the latest messages and tool calls that were read. */
  seen?: string[];
  /** The fingerprint and the offset of each of the latest prompts. */
  prompts?: [string, number][];
  preamble?: string;
  copying?: boolean;
  /** The chat was just reopened, as it is for a resume and for a compression. */
  reopened?: boolean;
  /** A message that is a prompt unless the next line shows it to be a summary. */
  doubtful?: string;
}

const SEEN_LIMIT = 64;
const DOUBTFUL_LIMIT = 4_000;

export const records: RecordFormat = {
  entriesOf(record, memo: Memo, line) {
    if (record.$rewindTo !== undefined) return rewindEntries(record.$rewindTo, memo, line);
    const { doubtful, reopened } = memo;
    delete memo.doubtful;
    memo.reopened = asObject(record.$set).sessionId !== undefined;
    const text = textOf(record.content);
    if (record.$patch !== undefined || (record.type === "gemini" && record.model !== undefined)) memo.copying = false;
    if (memo.copying) return [];
    if (record.type === "gemini" && text === SUMMARY_REPLY) {
      memo.copying = true;
      return [{ kind: "compaction", at: timeOf(record.timestamp) }];
    }
    const entries = record.type === "user"
      ? userEntries(record, memo, line.offset, reopened)
      : entriesOf(record, text, memo);
    const at = timeOf(record.timestamp ?? record.startTime ?? asObject(record.$set).lastUpdated);
    const confirmed: Entry[] = doubtful ? [{ kind: "prompt", text: doubtful }] : [];
    return [...confirmed, ...entries].map((entry) => ({ ...entry, at }));
  },
};

export const transcripts: Transcripts = {
  folders: () => [projectsFolder()],
  sessionOf,
  recognises: (record) => typeof record.sessionId === "string" && typeof record.projectHash === "string",
  read: jsonlReader(records),
};

// The message named may be a copy, and then the prompt that it copies is where the conversation goes back to.
function rewindEntries(id: unknown, memo: Memo, { file, offset }: Line): Entry[] {
  delete memo.doubtful;
  for (const [bytes, start] of linesBefore(file, offset)) {
    const line = decodeUtf8(bytes);
    const record = line.includes(`"${id}"`) ? parseObject(line) : undefined;
    if (!record || record.id !== id) continue;
    const key = fingerprint(typedIn(record) ?? "");
    const original = memo.prompts?.findLast(([text, at]) => text === key && at <= start);
    return [{ kind: "rewind", from: original?.[1] ?? start }];
  }
  return [];
}

function typedIn(record: JsonObject): string | undefined {
  return promptOf(textOf(record.displayContent) || textOf(record.content));
}

function userEntries(record: JsonObject, memo: Memo, offset: number, reopened = false): Entry[] {
  const message = textOf(record.content);
  if (message.startsWith("<session_context>")) {
    memo.preamble ??= asText(record.id);
    memo.copying = memo.preamble !== asText(record.id);
  }
  const isToolResult = asList(record.content).some((part) => "functionResponse" in asObject(part));
  const text = typedIn(record);
  if (memo.copying || isToolResult || !text || !isNew(record.id, memo)) return [];
  if (text.includes("<state_snapshot>")) return [{ kind: "summary", text: text.replace(/<\/?\w{1,40}>/g, "") }];
  memo.prompts = [...memo.prompts ?? [], [fingerprint(text), offset] as [string, number]].slice(-SEEN_LIMIT);
  if (!reopened) return [{ kind: "prompt", text }];
  memo.doubtful = memoText(text, DOUBTFUL_LIMIT);
  return [];
}

function entriesOf(record: JsonObject, text: string, memo: Memo): Entry[] {
  const session = asText(record.sessionId);
  if (session) return [{ kind: "place", session, cwd: projectRootOf(session), subagent: record.kind === "subagent" }];
  // What the host says in the model's name, as after an interruption, has null for its tokens and names no model.
  if (record.type !== "gemini" || (record.tokens === null && record.model === undefined)) return [];
  const reply: Entry[] = text.trim() && isNew(record.id, memo) ? [{ kind: "reply", text }] : [];
  const ended = asList(record.toolCalls).map(asObject).filter(({ status }) =>
    status === "success" || status === "error"
  );
  return [...reply, ...ended.filter(({ id }) => isNew(id, memo)).flatMap(callEntries)];
}

function callEntries({ name, args, status, result }: JsonObject): Entry[] {
  const input = asObject(args);
  const response = asObject(asObject(asObject(asList(result)[0]).functionResponse).response);
  const output = (asText(response.output) ?? "").replace(/^<untrusted_context>\n|\n<\/untrusted_context>/g, "");
  if (TOOL_NAMES.shell.includes(name as string)) return commandEntries(asText(input.command), output);
  if (status !== "success") return [];
  if (TOOL_NAMES.edit.includes(name as string)) return [{ kind: "edit", paths: textsOf([input.file_path]) }];
  if (name === "write_todos") return [{ kind: "plan", tasks: planItemsOf(input.todos, "description") }];
  return name === "invoke_agent" ? [{ kind: "subagent", task: asText(input.prompt) ?? "", result: output }] : [];
}

// A command that was refused, cancelled or sent to the background has no "Output:", and no result to report.
function commandEntries(command: string | undefined, report: string): Entry[] {
  if (!command || !report.includes("Output: ")) return [];
  const lines = withoutElements(report, ["hook_context"]).replace("Output: ", "").split("\n");
  let exitCode = 0;
  while (/^(?:Exit Code|Signal|Background PIDs|Process Group PGID): /.test(lines.at(-1) ?? "")) {
    const [label, value] = lines.pop()!.split(": ");
    if (label === "Exit Code") exitCode = parseInt(value!) || 0;
  }
  return [{ kind: "command", command, output: lines.join("\n").replace(/^\(empty\)$/, ""), exitCode }];
}

function isNew(id: unknown, memo: Memo): boolean {
  if (typeof id !== "string") return true;
  const key = fingerprint(id);
  if (memo.seen?.includes(key)) return false;
  memo.seen = [...memo.seen ?? [], key].slice(-SEEN_LIMIT);
  return true;
}
