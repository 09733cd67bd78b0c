// Hermes sends its whole history with each turn, as OpenAI-style messages. These are the entries of the last turn.
import type { Tool } from "../../core/event.ts";
import { asList, asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { resolve } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import type { Entry } from "../../core/entry.ts";
import { planItemsOf, textEntries, textOf, textsOf } from "../shared/content.ts";
import { patchedPaths } from "../shared/patch.ts";
import { CONTINUATION, summaryOf } from "./summary.ts";

export const TOOL_NAMES = { shell: ["terminal"], edit: ["write_file", "patch"] };

const MACHINE_PROMPT = /^\[(?:SYSTEM|System|CONTEXT COMPACTION|CONTEXT SUMMARY|IMPORTANT: Background process)\b/;

export function toolOf(name: string, input: JsonObject, cwd: string): Tool {
  if (TOOL_NAMES.edit.includes(name)) {
    return { kind: "edit", paths: [...textsOf([input.path]), ...patchedPaths(asText(input.patch) ?? "")] };
  }
  if (!TOOL_NAMES.shell.includes(name)) return { kind: "other" };
  const folder = asText(input.workdir);
  return { kind: "shell", command: asText(input.command) ?? "", cwd: folder && resolve(cwd, expandHome(folder)) };
}

/** The user's own words in a message, if it has any. Hermes appends a hook's context after a blank line. */
export function promptOf(content: unknown): string | undefined {
  const text = textOf(content).split("\n\n[Rouse", 1)[0]!.trim();
  return text && !MACHINE_PROMPT.test(text) && !text.startsWith(CONTINUATION) ? text : undefined;
}

/** What the agent said and did since the user's last message, ending with `reply`. */
export function turnEntries(history: JsonObject[], reply: string | undefined, cwd: string): Entry[] {
  const turn = history.slice(history.findLastIndex(opensTurn) + 1);
  const results = new Map(turn.map((message) => [message.tool_call_id, textOf(message.content)]));
  const entries = turn.filter(({ role }) => role === "assistant").flatMap((message): Entry[] => {
    const text = summaryOf(message) === undefined ? textOf(message.content) : "";
    const calls = asList(message.tool_calls).map(asObject).filter(({ id }) => id !== undefined && results.has(id));
    return [
      ...(text.trim() && text.trim() !== reply?.trim() ? [{ kind: "reply", text } as const] : []),
      ...calls.flatMap((call) => callEntries(asObject(call.function), results.get(call.id)!, cwd)),
    ];
  });
  return [...entries, ...textEntries("reply", reply)];
}

// A compaction in mid-turn may have taken the prompt away, and then the turn begins at the summary.
function opensTurn(message: JsonObject): boolean {
  return message.role === "user" || summaryOf(message) !== undefined;
}

function callEntries({ name, arguments: written }: JsonObject, resultText: string, cwd: string): Entry[] {
  const input = typeof written === "string" ? parseObject(written) ?? {} : asObject(written);
  const result = parseObject(resultText) ?? {};
  const tool = toolOf(asText(name) ?? "", input, cwd);
  if (tool.kind === "shell") {
    // Without an exit code of its own the command was refused, or is still running.
    const { exit_code: exitCode, output } = result;
    if (typeof exitCode !== "number" || exitCode < 0) return [];
    return [{ kind: "command", command: tool.command, output: asText(output) ?? "", exitCode }];
  }
  if (result.error || result.success === false) return [];
  if (tool.kind === "edit") return [{ kind: "edit", paths: tool.paths.map((path) => resolve(cwd, expandHome(path))) }];
  // The result holds the whole list, where the call may hold only what changed.
  if ((name === "todo_list" || name === "todo") && Array.isArray(result.todos)) {
    return [{ kind: "plan", tasks: planItemsOf(result.todos, "content") }];
  }
  if (name !== "delegate_task") return [];
  return asList(result.results).flatMap((child, index): Entry[] => {
    const summary = asText(asObject(child).summary);
    const task = asText(asObject(asList(input.tasks)[index]).goal ?? input.goal) ?? "";
    return summary ? [{ kind: "subagent", task, result: summary }] : [];
  });
}
