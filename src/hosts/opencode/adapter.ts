// OpenCode has no command hooks, and keeps its history in a database. plugin.js calls, and says what has happened.
import type { Entry } from "../../core/entry.ts";
import type { Tool } from "../../core/event.ts";
import type { Adapter } from "../../core/host.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join, resolve } from "../../platform/path.ts";
import { elementOf, entriesIn, planItemsOf, shellTool, textEntries, textsOf } from "../shared/content.ts";
import { pluginProtocol } from "../shared/lifecycle.ts";
import { patchedPaths } from "../shared/patch.ts";

export const TOOL_NAMES = { shell: ["bash"], edit: ["write", "edit", "apply_patch"] };

const protocol = pluginProtocol(toolOf);

export const adapter: Adapter = {
  name: "opencode",
  // A plugin cannot open the permission dialog.
  canAsk: false,
  skillPrefix: "/",

  decode(payload, eventName) {
    const call = protocol.decode({ ...payload, prompt: unquoted(asText(payload.prompt) ?? "") }, eventName);
    if (!call) return undefined;
    const steps = asList(payload.steps).map(asObject).flatMap((step) => {
      const at = typeof step.at === "number" ? step.at : undefined;
      return entriesOf(step, call.cwd).map((entry) => ({ ...entry, at }));
    });
    const prompts = entriesIn(call.events.filter(({ kind }) => kind === "prompt"));
    const takenBackAfter = typeof payload.taken_back_after === "number" ? payload.taken_back_after : undefined;
    return { ...call, transcript: undefined, entries: [...steps, ...prompts], takenBackAfter };
  },
  encode: protocol.encode,

  rules: { loaded: (_, worktree) => [join(worktree, "AGENTS.md")] },
};

function toolOf(name: string, input: JsonObject, cwd: string): Tool {
  if (TOOL_NAMES.edit.includes(name)) {
    const paths = [...textsOf([input.filePath]), ...patchedPaths(asText(input.patchText) ?? "")];
    return { kind: "edit", paths: paths.map((path) => resolve(cwd, path)) };
  }
  if (!TOOL_NAMES.shell.includes(name)) return { kind: "other" };
  const folder = asText(input.workdir);
  return shellTool(input.command, folder && resolve(cwd, folder));
}

function entriesOf({ type, text: written, tool: name, input: raw, exit }: JsonObject, cwd: string): Entry[] {
  const [text, input] = [asText(written) ?? "", asObject(raw)];
  if (type === "compaction") return [{ kind: type }, ...textEntries("summary", text)];
  if (type === "reply") return text.trim() ? [{ kind: type, text }] : [];
  if (name === "todowrite") return [{ kind: "plan", tasks: planItemsOf(input.todos, "content") }];
  if (name === "task") {
    const result = elementOf(text, "task_result") ?? text;
    return [{ kind: "subagent", task: asText(input.description) ?? "", result }];
  }
  const tool = toolOf(asText(name) ?? "", input, cwd);
  if (tool.kind !== "shell") return [tool.kind === "edit" ? tool : { kind: "look" }];
  return typeof exit === "number" ? [{ kind: "command", command: tool.command, output: text, exitCode: exit }] : [];
}

// `opencode run` puts quotes around an argument that has a space.
function unquoted(prompt: string): string {
  const inner = prompt.slice(1, -1);
  const isQuoted = prompt.startsWith('"') && prompt.endsWith('"') && inner.includes(" ") && !/(?<!\\)"/.test(inner);
  return isQuoted ? inner.replaceAll('\\"', '"') : prompt;
}
