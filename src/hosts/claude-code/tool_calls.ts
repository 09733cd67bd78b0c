// A tool call and its result are two records. The call waits in the memo for its result.
import type { Entry, PlanItem } from "../../core/entry.ts";
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import { planItemsOf, statusOf, textOf, textsOf } from "../shared/content.ts";
import { type CallsMemo, keepCall, memoText, takeCall } from "../shared/jsonl.ts";
import { toolOf } from "./adapter.ts";
import { refusalEntries } from "./prompts.ts";

type OpenCall =
  | { kind: "shell"; command: string }
  | { kind: "edit"; paths: string[] }
  | { kind: "dispatch" | "task"; text: string };

export interface CallMemo extends CallsMemo<OpenCall> {
  tasks?: (PlanItem & { id: string })[];
}

const PLAN_LIMIT = 100;
/** An error without an exit code that starts so is a refusal: the command never ran. */
const NOT_RUN = /^(?:The user|Permission|<tool_use_error>|PreToolUse|Hook)|\bRouse\b/;
/** The host's own plans, memory and scratch space. */
const HOST_FILE =
  /[\\/]\.claude[\w.-]{0,40}[\\/](?:plans|projects|todos|tasks)[\\/]|[\\/]projects[\\/](?:[A-Z]-)?-[^\\/]{1,300}[\\/]memory[\\/]|[\\/](?:tmp|Temp)[\\/]claude(?:-\d+)?[\\/]/;

export function callEntries(block: JsonObject, memo: CallMemo): Entry[] {
  const input = asObject(block.input);
  const open = (call: OpenCall): Entry[] => {
    keepCall(memo, idOf(block.id), call);
    return [{ kind: "look" }];
  };
  switch (block.name) {
    case "AskUserQuestion":
      return [];
    case "ExitPlanMode":
      return textsOf([input.plan]).map((text) => ({ kind: "reply", text, isPlan: true }));
    case "TodoWrite":
      return [{ kind: "plan", tasks: planItemsOf(input.todos, "content") }];
    case "TaskCreate":
      return open({ kind: "task", text: memoText(input.subject) });
    case "TaskUpdate":
      return planEntries(
        memo,
        (memo.tasks ?? []).flatMap((item) => {
          if (item.id !== idOf(input.taskId)) return [item];
          const status = input.status ? statusOf(input.status) : item.status;
          return input.status === "deleted"
            ? []
            : [{ id: item.id, text: memoText(input.subject) || item.text, status }];
        }),
      );
  }
  const tool = toolOf(asText(block.name) ?? "", input);
  if (tool.kind === "shell") return open({ kind: "shell", command: memoText(tool.command) });
  if (tool.kind === "dispatch") return open({ kind: "dispatch", text: memoText(input.description ?? input.prompt) });
  return tool.kind === "edit" ? open(tool) : [{ kind: "look" }];
}

export function resultEntries(block: JsonObject, details: JsonObject, memo: CallMemo): Entry[] {
  const call = takeCall(memo, block.tool_use_id);
  const output = textOf(block.content);
  const failed = block.is_error === true;
  const objection = failed ? refusalEntries(output) : [];
  if (objection.length > 0) return objection;
  if (!call) return answerEntries(details);
  if (call.kind === "shell") {
    const changed = editEntries(textsOf(asObject(details.bashEditDiff).changedFiles));
    return [...changed, ...commandEntries(call.command, output, failed, details)];
  }
  if (failed) return [];
  if (call.kind === "edit") return editEntries(call.paths);
  if (call.kind === "dispatch") return details.isAsync ? [] : [{ kind: "subagent", task: call.text, result: output }];
  const id = idOf(asObject(details.task).id ?? /#(\w+)/.exec(output)?.[1]);
  return planEntries(memo, [...memo.tasks ?? [], { id, text: call.text, status: "open" }]);
}

function commandEntries(command: string, output: string, failed: boolean, details: JsonObject): Entry[] {
  const code = failed ? /^(?:Error: )?Exit code (\d+)\n?/.exec(output) : undefined;
  // A command in the background has no result yet.
  if (details.backgroundTaskId || (failed && !code && NOT_RUN.test(output.slice(0, 200)))) return [];
  const exitCode = failed ? Number(code?.[1] ?? 1) : 0;
  return [{ kind: "command", command, output: output.slice(code?.[0].length), exitCode }];
}

function editEntries(all: string[]): Entry[] {
  const paths = all.filter((path) => !HOST_FILE.test(path));
  return paths.length > 0 ? [{ kind: "edit", paths }] : [];
}

// What the user chose in a question dialog is the user's word, though it arrives as a tool result.
function answerEntries(details: JsonObject): Entry[] {
  const answers = Object.entries(Array.isArray(details.questions) ? asObject(details.answers) : {});
  return answers.flatMap(([question, answer]) =>
    textsOf([answer]).map((text): Entry => ({ kind: "prompt", text, question }))
  );
}

function planEntries(memo: CallMemo, items: NonNullable<CallMemo["tasks"]>): Entry[] {
  memo.tasks = items.slice(-PLAN_LIMIT);
  return [{ kind: "plan", tasks: memo.tasks.map(({ text, status }) => ({ text, status })) }];
}

function idOf(id: unknown): string {
  return typeof id === "number" ? String(id) : asText(id) ?? "";
}
