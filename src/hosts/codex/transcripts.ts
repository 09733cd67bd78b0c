// A paginated rollout records everything as items. A legacy one has an event for each message, and items only for plans.
import type { Entry } from "../../core/entry.ts";
import type { Transcripts } from "../../core/host.ts";
import { fingerprint } from "../../platform/hash.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { dirname } from "../../platform/path.ts";
import { elementOf, planItemsOf, promptOrPlan, textOf, textsOf, timeOf } from "../shared/content.ts";
import { firstRecordOf, jsonlReader, type RecordFormat, takeCall } from "../shared/jsonl.ts";
import { basesOf, rolloutFolders, threadIdOf } from "./rollouts.ts";
import { type CallMemo, commandLineOf, noteCall, outputEntries } from "./tool_calls.ts";

interface Memo extends CallMemo {
  hasItems?: boolean;
  /** Of the latest prompts, since a rollback counts turns. */
  promptOffsets?: number[];
  /** A fingerprint: the goal is recorded again whenever its status or its count of tokens changes. */
  goal?: string;
}

const ROLLBACK_LIMIT = 100;
const NOT_A_PROMPT =
  /^\s*<(?:subagent_notification|environment_context|user_instructions|turn_aborted|hook_prompt|user_shell_command|goal_context)\b/;
/** Editors put the open files before the prompt, and this heading between them. */
const EDITOR_PROMPT_HEADING = "## My request for Codex:";
const SUMMARY_FRAME = /^Another language model started[^\n]*\n/;
/** It opens with its time, in milliseconds. */
const UUID_7 = /^([\da-f]{8})-([\da-f]{4})-7/;

export const records: RecordFormat = {
  skips: (lineStart, memo: Memo) =>
    /"type":"(?:world_state|token_\w+|reasoning|message)"/.test(lineStart) ||
    (!memo.calls?.length && /"type":"(?:function|custom_tool)_call_output"/.test(lineStart)),
  basesOf,

  entriesOf(record, memo: Memo, { offset }) {
    const entries = entriesOf(record.type, asObject(record.payload), memo);
    if (entries.some((entry) => entry.kind === "prompt" && !entry.question && !entry.isGoal)) {
      memo.promptOffsets = [...memo.promptOffsets ?? [], offset].slice(-ROLLBACK_LIMIT);
    }
    const at = timeOf(record.timestamp);
    return entries.map((entry) => ({ ...entry, at }));
  },
};

export const transcripts: Transcripts = {
  folders: rolloutFolders,
  sessionOf: threadIdOf,
  recognises: ({ type, payload }) =>
    ["session_meta", "event_msg", "response_item"].includes(type as string) && !!payload,
  alsoReads: (path) => asObject(firstRecordOf(path)?.payload).history_base ? [dirname(path), ...rolloutFolders()] : [],
  read: jsonlReader(records),
};

function entriesOf(type: unknown, payload: JsonObject, memo: Memo): Entry[] {
  switch (type) {
    case "session_meta":
      memo.hasItems = payload.history_mode === "paginated";
      return [{
        kind: "place",
        cwd: asText(payload.cwd),
        branch: asText(asObject(payload.git).branch),
        session: asText(payload.id),
        beganAt: timeOf(payload.timestamp),
        forkedFrom: asText(payload.forked_from_id),
        isHeadless: payload.source === "exec" || payload.originator === "codex_exec",
        hasParentsTurns: payload.history_base !== undefined || payload.history_mode === "legacy",
        // In the desktop app an agent can open a thread that the user then works in like any other.
        subagent: "subagent" in asObject(payload.source) ||
          (payload.thread_source === "subagent" && payload.source !== "vscode"),
      }];
    case "turn_context":
      return [{ kind: "place", cwd: asText(payload.cwd) }];
    case "compacted": {
      const summaries = textsOf([asText(payload.message)?.replace(SUMMARY_FRAME, "")]);
      return [{ kind: "compaction" }, ...summaries.map((text): Entry => ({ kind: "summary", text }))];
    }
    case "response_item":
      return responseEntries(payload, memo);
    case "event_msg":
      return eventEntries(payload, memo);
  }
  return [];
}

function responseEntries(item: JsonObject, memo: Memo): Entry[] {
  if (item.type === "function_call_output" || item.type === "custom_tool_call_output") return outputEntries(item, memo);
  if (item.name === "update_plan") {
    return [{ kind: "plan", tasks: planItemsOf(parseObject(asText(item.arguments) ?? "")?.plan, "step") }];
  }
  if (!asText(item.type)?.endsWith("_call")) return [];
  if (!memo.hasItems || item.name === "request_user_input") noteCall(item, memo);
  return item.name === "request_user_input" ? [{ kind: "place" }] : [{ kind: "look" }];
}

function eventEntries(event: JsonObject, memo: Memo): Entry[] {
  switch (event.type) {
    case "item_completed":
      return itemEntries(asObject(event.item), memo);
    case "thread_goal_updated": {
      const text = asText(asObject(event.goal).objective);
      if (!text || memo.goal === fingerprint(text)) return [];
      memo.goal = fingerprint(text);
      return [{ kind: "prompt", text, isGoal: true }];
    }
    case "thread_rolled_back": {
      const count = Number(event.num_turns);
      const [from] = count >= 1 ? memo.promptOffsets?.splice(-count) ?? [] : [];
      return from === undefined ? [] : [{ kind: "rewind", from }];
    }
  }
  return memo.hasItems ? [] : legacyEntries(event, memo);
}

// Items are the same in code mode and with direct tools; response items are not.
function itemEntries(item: JsonObject, memo: Memo): Entry[] {
  takeCall(memo, item.id);
  // The oldest rollouts with items do not state their mode.
  memo.hasItems ||= item.type === "UserMessage" || item.type === "AgentMessage";
  switch (item.type) {
    case "UserMessage":
      return promptEntries(textOf(item.content));
    case "AgentMessage":
      return [{ kind: "reply", text: textOf(item.content) }];
    case "Plan":
      return [{ kind: "reply", text: asText(item.text) ?? "", isPlan: true }];
    case "CommandExecution":
      return commandEntries(item);
    case "FileChange":
      return item.status === "failed" || item.status === "declined" ? [] : editEntries(item);
    case "CollabAgentToolCall":
      return Object.values(asObject(item.agents_states)).flatMap((state) => {
        const result = asText(asObject(state).completed);
        return result ? [{ kind: "subagent", task: asText(item.prompt) ?? "", result }] : [];
      });
  }
  return [];
}

function legacyEntries(event: JsonObject, memo: Memo): Entry[] {
  if (event.type === "task_started") {
    const [, high, low] = UUID_7.exec(asText(event.turn_id) ?? "") ?? [];
    return high ? [{ kind: "place", beganAt: parseInt(high + low, 16) }] : [];
  }
  if (event.type === "user_message") return promptEntries(asText(event.message) ?? "");
  if (event.type === "agent_message") return [{ kind: "reply", text: asText(event.message) ?? "" }];
  if (event.type !== "exec_command_end" && event.type !== "patch_apply_end") return [];
  takeCall(memo, event.call_id);
  if (event.type === "patch_apply_end") return event.success === false ? [] : editEntries(event);
  takeCall(memo, `process ${event.process_id}`);
  return commandEntries(event);
}

function promptEntries(content: string): Entry[] {
  const delegated = content.startsWith("<codex_delegation>") ? elementOf(content, "input") : undefined;
  const text = (delegated ?? content).split(EDITOR_PROMPT_HEADING).at(-1)!.trim();
  return text && !NOT_A_PROMPT.test(text) ? promptOrPlan(text) : [];
}

function commandEntries({ command, exit_code: exitCode, aggregated_output: output, status }: JsonObject): Entry[] {
  if (typeof exitCode !== "number" || status === "declined") return [];
  return [{ kind: "command", command: commandLineOf(command), output: asText(output) ?? "", exitCode }];
}

function editEntries({ changes }: JsonObject): Entry[] {
  const paths = Object.entries(asObject(changes)).map(([path, change]) => asText(asObject(change).move_path) ?? path);
  return [{ kind: "edit", paths }];
}
