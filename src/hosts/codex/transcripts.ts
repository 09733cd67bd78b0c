import { asList, asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import type { Entry } from "../../core/entry.ts";
import { tasksOf, textOf, timeOf } from "../shared/content.ts";
import type { Transcripts } from "../../core/host.ts";
import { codexFolder } from "./folder.ts";

const NOT_A_PROMPT = /^\s*<(?:subagent_notification|environment_context|user_instructions|turn_aborted|hook_prompt)\b/;
/** Editors put the open files before the prompt, and this heading between them. */
const EDITOR_PROMPT_HEADING = "## My request for Codex:";

export const transcripts: Transcripts = {
  folders: () => [join(codexFolder(), "sessions"), join(codexFolder(), "archived_sessions")],
  sessionOf: (path) => /[\\/]rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?([\w-]+)\.jsonl$/.exec(path)?.[1],
  recognises: ({ type, payload }) =>
    ["session_meta", "event_msg", "response_item"].includes(type as string) && !!payload,
  skips: (lineStart) =>
    /"type":"(?:world_state|token_\w+|reasoning|(?:function|custom_tool)_call_output)"/.test(lineStart),

  read(record, memo) {
    const at = timeOf(record.timestamp);
    return entriesOf(record.type, asObject(record.payload), memo).map((entry) => ({ ...entry, at }));
  },
};

function entriesOf(type: unknown, payload: JsonObject, memo: JsonObject): Entry[] {
  switch (type) {
    case "session_meta":
      return [{
        kind: "place",
        cwd: asText(payload.cwd),
        branch: asText(asObject(payload.git).branch),
        session: asText(payload.id),
        forkedFrom: asText(payload.forked_from_id),
        subagent: payload.thread_source === "subagent" || "subagent" in asObject(payload.source),
      }];
    case "turn_context":
      return [{ kind: "place", cwd: asText(payload.cwd) }];
    case "compacted":
      return [{ kind: "compaction" }];
    case "response_item":
      if (payload.name !== "update_plan") return [];
      return [{ kind: "plan", tasks: tasksOf(parseObject(asText(payload.arguments) ?? "")?.plan, "step") }];
    case "event_msg":
      if (payload.type !== "item_completed") return memo.hasItems ? [] : olderEntriesOf(payload);
      memo.hasItems = true;
      return itemEntriesOf(asObject(payload.item));
  }
  return [];
}

// Items are the same in code mode and with direct tools; response items are not.
function itemEntriesOf(item: JsonObject): Entry[] {
  switch (item.type) {
    case "UserMessage":
      return promptOf(textOf(item.content));
    case "AgentMessage":
      return [{ kind: "reply", text: textOf(item.content) }];
    case "CommandExecution":
      return commandOf(item);
    case "FileChange":
      return item.status === "failed" || item.status === "declined" ? [] : editOf(item);
    case "CollabAgentToolCall":
      return Object.values(asObject(item.agents_states)).flatMap((state) => {
        const result = asText(asObject(state).completed);
        return result ? [{ kind: "subagent", task: asText(item.prompt) ?? "", result }] : [];
      });
  }
  return [];
}

// Before items, each of them had an event of its own.
function olderEntriesOf(event: JsonObject): Entry[] {
  if (event.type === "user_message") return promptOf(asText(event.message) ?? "");
  if (event.type === "agent_message") return [{ kind: "reply", text: asText(event.message) ?? "" }];
  if (event.type === "exec_command_end") return commandOf(event);
  return event.type === "patch_apply_end" && event.success !== false ? editOf(event) : [];
}

function promptOf(content: string): Entry[] {
  const text = content.split(EDITOR_PROMPT_HEADING).at(-1)!.trim();
  return text && !NOT_A_PROMPT.test(text) ? [{ kind: "prompt", text }] : [];
}

function commandOf({ command, exit_code: exitCode, aggregated_output: output, status }: JsonObject): Entry[] {
  if (typeof exitCode !== "number" || status === "declined") return [];
  const words = asText(command) ? [command] : asList(command);
  const throughShell = words.length > 2 && /^-(?:l?c|Command)$/.test(asText(words.at(-2)) ?? "");
  const line = (throughShell ? words.slice(-1) : words).flatMap((word) => asText(word) ?? []).join(" ");
  return [{ kind: "command", command: line, output: asText(output) ?? "", exitCode }];
}

function editOf({ changes }: JsonObject): Entry[] {
  const paths = Object.entries(asObject(changes)).map(([path, change]) => asText(asObject(change).move_path) ?? path);
  return [{ kind: "edit", paths }];
}
