import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { clip } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import type { Entry, Task } from "../../core/entry.ts";
import { statusOf, tasksOf, textOf, timeOf, withoutElements } from "../shared/content.ts";
import type { Transcripts } from "../../core/host.ts";
import { toolOf } from "./adapter.ts";
import { claudeFolder } from "./folder.ts";

/** A call waits here for its result, which is a later record. */
type OpenCall =
  | { kind: "shell"; command: string }
  | { kind: "edit"; paths: string[] }
  | { kind: "dispatch" | "task"; text: string };

interface Memo extends JsonObject {
  calls?: [id: string, call: OpenCall][];
  tasks?: (Task & { id: string })[];
}

const OPEN_CALL_LIMIT = 32;
const TASK_LIMIT = 100;
const READING_TOOLS = ["Read", "Grep", "Glob", "WebFetch", "WebSearch"];
/** What the user types when refusing a tool call comes back as that call's result. */
const REFUSAL = /^The user doesn't want to proceed[^]{0,400}? the user said:\n([^]+)/;
const HOST_ELEMENTS = [
  "system-reminder",
  "ide_opened_file",
  "ide_selection",
  "ide_diagnostics",
  "user-prompt-submit-hook",
];
const NOT_A_PROMPT =
  /^(?:<(?:command-|local-command-|task-notification|bash-(?:input|stdout|stderr)|teammate-message)|\[Request interrupted|Caveat: The messages below|\w+ hook feedback:|This session is being continued from)/;

export const transcripts: Transcripts = {
  folders: () => [join(claudeFolder(), "projects")],
  sessionOf: (path) => /[\\/](?!agent-)([\w-]+)\.jsonl$/.exec(path)?.[1],
  recognises: (record) => (record.type === "user" || record.type === "assistant") && "role" in asObject(record.message),
  skips: (lineStart) =>
    /^\{"type":"(?:api-request|file-history|call-started)|"attachment":\{"type":"(?!queued)/.test(lineStart),

  read(record, memo: Memo) {
    const entries = entriesOf(record, memo);
    if (entries.length === 0) return entries;
    const place: Entry = {
      kind: "place",
      cwd: asText(record.cwd),
      branch: record.gitBranch === "HEAD" ? undefined : asText(record.gitBranch),
      session: asText(record.sessionId),
    };
    const at = timeOf(record.timestamp);
    return [place, ...entries].map((entry) => ({ ...entry, at }));
  },
};

function entriesOf(record: JsonObject, memo: Memo): Entry[] {
  if (record.isSidechain === true) return [];
  const { content, model } = asObject(record.message);
  const blocks = asList(content).map(asObject);
  switch (record.type) {
    case "system":
      return record.subtype === "compact_boundary" ? [{ kind: "compaction" }] : [];
    case "attachment": {
      // A prompt typed while the agent was working.
      const { type, prompt, commandMode = "prompt" } = asObject(record.attachment);
      return type === "queued_command" && commandMode === "prompt" ? promptOf(textOf(prompt)) : [];
    }
    case "assistant":
      if (record.isApiErrorMessage === true || model === "<synthetic>") return [];
      if (typeof content === "string") return [{ kind: "reply", text: content }];
      return blocks.flatMap((block) => {
        if (block.type === "tool_use") return callOf(block, memo);
        return block.type === "text" && asText(block.text) ? [{ kind: "reply", text: block.text as string }] : [];
      });
    case "user": {
      const results = blocks.filter((block) => block.type === "tool_result");
      if (results.length > 0) {
        return results.flatMap((result) => resultOf(result, asObject(record.toolUseResult), memo));
      }
      if (textOf(content).startsWith("<task-notification>")) return notificationOf(textOf(content));
      return record.isMeta || record.isCompactSummary || record.promptSource === "system"
        ? []
        : promptOf(textOf(content));
    }
  }
  return [];
}

function promptOf(content: string): Entry[] {
  const text = withoutElements(content, HOST_ELEMENTS);
  // The arguments of the user's own slash command are the request. Built-in commands start with <command-name>.
  const request = text.startsWith("<command-message>") && element(text, "command-args");
  if (request) return [{ kind: "prompt", text: `${element(text, "command-name") ?? ""} ${request}`.trim() }];
  return text && !NOT_A_PROMPT.test(text) ? [{ kind: "prompt", text }] : [];
}

function notificationOf(text: string): Entry[] {
  const result = element(text, "result");
  return result ? [{ kind: "subagent", task: element(text, "summary") ?? "", result }] : [];
}

function element(text: string, tag: string): string | undefined {
  return text.split(`<${tag}>`, 2)[1]?.split(`</${tag}>`, 1)[0]?.trim();
}

function callOf(block: JsonObject, memo: Memo): Entry[] {
  const input = asObject(block.input);
  const stored = (text: unknown) => clip(redact(asText(text) ?? ""), 2_000);
  const open = (call: OpenCall): Entry[] => {
    memo.calls = [...memo.calls ?? [], [idOf(block.id), call] as [string, OpenCall]].slice(-OPEN_CALL_LIMIT);
    return [];
  };
  if (READING_TOOLS.includes(block.name as string)) return [{ kind: "look" }];
  if (block.name === "TodoWrite") return [{ kind: "plan", tasks: tasksOf(input.todos, "content") }];
  if (block.name === "TaskCreate") return open({ kind: "task", text: stored(input.subject) });
  if (block.name === "ExitPlanMode" && asText(input.plan)) return [{ kind: "reply", text: input.plan as string }];
  if (block.name === "TaskUpdate") {
    return planOf(
      memo,
      (memo.tasks ?? []).flatMap((task) => {
        if (task.id !== idOf(input.taskId)) return [task];
        const status = input.status ? statusOf(input.status) : task.status;
        return input.status === "deleted" ? [] : [{ id: task.id, text: stored(input.subject) || task.text, status }];
      }),
    );
  }
  const tool = toolOf(asText(block.name) ?? "", input);
  if (tool.kind === "shell") return open({ kind: "shell", command: stored(tool.command) });
  if (tool.kind === "dispatch") return open({ kind: "dispatch", text: stored(input.description ?? input.prompt) });
  return tool.kind === "edit" ? open(tool) : [];
}

function resultOf(block: JsonObject, details: JsonObject, memo: Memo): Entry[] {
  const call = memo.calls?.find(([id]) => id === block.tool_use_id)?.[1];
  const objection = block.is_error === true ? REFUSAL.exec(textOf(block.content))?.[1] : undefined;
  if (objection) return promptOf(objection);
  if (!call) return answersOf(details);
  memo.calls = memo.calls!.filter(([id]) => id !== block.tool_use_id);
  const output = textOf(block.content);
  const failed = block.is_error === true;
  if (call.kind === "shell") {
    const code = /^(?:Error: )?Exit code (\d+)\n?/.exec(output);
    // An error without an exit code is a refusal: the command never ran.
    if (
      failed && !code &&
      /^(?:The user|Permission|<tool_use_error>|PreToolUse|Hook)|\bRouse\b/.test(output.slice(0, 200))
    ) return [];
    const exitCode = failed ? Number(code?.[1] ?? 1) : 0;
    return [{ kind: "command", command: call.command, output: output.slice(failed ? code?.[0].length : 0), exitCode }];
  }
  if (failed) return [];
  if (call.kind === "edit") return [call];
  if (call.kind === "dispatch") return details.isAsync ? [] : [{ kind: "subagent", task: call.text, result: output }];
  const id = idOf(asObject(details.task).id ?? /#(\w+)/.exec(output)?.[1]);
  return planOf(memo, [...memo.tasks ?? [], { id, text: call.text, status: "open" }]);
}

// What the user chose in a question dialog is the user's word, though it arrives as a tool result.
function answersOf(details: JsonObject): Entry[] {
  const answers = Object.entries(Array.isArray(details.questions) ? asObject(details.answers) : {});
  return answers.flatMap(([question, answer]): Entry[] =>
    asText(answer) ? [{ kind: "reply", text: question }, { kind: "prompt", text: answer as string }] : []
  );
}

function planOf(memo: Memo, tasks: NonNullable<Memo["tasks"]>): Entry[] {
  memo.tasks = tasks.slice(-TASK_LIMIT);
  return [{ kind: "plan", tasks: memo.tasks.map(({ text, status }) => ({ text, status })) }];
}

function idOf(id: unknown): string {
  return typeof id === "number" ? String(id) : asText(id) ?? "";
}
