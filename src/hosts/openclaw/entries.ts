// The messages that the plugin passes on, as neutral entries.
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import { resolve } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import type { Entry } from "../../core/entry.ts";
import { planItemsOf } from "../shared/content.ts";
import { patchedPaths } from "../shared/patch.ts";

/** `/new` may be followed by the first prompt. Other commands with words after them are skills, and so requests. */
const HOST_COMMAND = /^\/(?:(?:new|reset)\s+|(?:compact|model|think)\s[^]*|[a-z]+\s*$)/;

/** What OpenClaw stores in place of a prompt that a plugin has refused. */
const BLOCKED = /^Your message could not be sent: [^]*\(blocked by [\w-]+\)\s*$/;

export function entriesOf(message: JsonObject, cwd: string): Entry[] {
  const entry = entryOf(message, cwd);
  return entry ? [{ ...entry, at: typeof message.at === "number" ? message.at : undefined }] : [];
}

/** What an agent answers when nothing is to be sent. */
export function isSilence(text: string): boolean {
  return /^(?:NO_REPLY|HEARTBEAT_OK|ANNOUNCE_SKIP|REPLY_SKIP)$/.test(text.trim());
}

/** The files that a tool changes. Undefined for a tool that is no edit. */
export function pathsOf({ name, params }: JsonObject, cwd: string): string[] | undefined {
  const { path, input } = asObject(params);
  const absolute = (written: string) => resolve(cwd, expandHome(written));
  if (name === "apply_patch") return patchedPaths(asText(input) ?? "").map(absolute);
  if (name === "write" || name === "edit") return typeof path === "string" ? [absolute(path)] : [];
}

function entryOf(message: JsonObject, cwd: string): Entry | undefined {
  const text = asText(message.text) ?? "";
  switch (message.role) {
    case "user": {
      const prompt = text.replace(HOST_COMMAND, "");
      return prompt && !BLOCKED.test(prompt) ? { kind: "prompt", text: prompt } : undefined;
    }
    case "assistant":
      return text && !isSilence(text) ? { kind: "reply", text } : undefined;
    case "subagent":
      return isSilence(text) ? undefined : { kind: "subagent", task: taskOf(asText(message.task) ?? ""), result: text };
    case "compaction":
      return { kind: "compaction" };
    case "tool":
      return toolEntry(message, text, cwd);
  }
}

function toolEntry({ tool, failed, exitCode }: JsonObject, output: string, cwd: string): Entry | undefined {
  const { name, params } = asObject(tool);
  const { command, plan } = asObject(params);
  // A command that was blocked, or that runs on in the background, has no exit code.
  if (name === "exec" && typeof command === "string" && typeof exitCode === "number") {
    return { kind: "command", command, output, exitCode };
  }
  if (failed) return undefined;
  if (name === "progress_card") return { kind: "plan", tasks: planItemsOf(plan, "step") };
  const paths = pathsOf(asObject(tool), cwd);
  return paths?.length ? { kind: "edit", paths } : undefined;
}

/** Without the words that OpenClaw wraps around it. */
function taskOf(prompt: string): string {
  const [, task = prompt] = prompt.split("\n[Subagent Task]\n");
  return task.replace(/\nBegin\. Execute the assigned task to completion\.$/, "").trim();
}
