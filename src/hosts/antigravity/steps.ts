// What Antigravity's payloads and transcripts have in common.
import type { Tool } from "../../core/event.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { shellTool, textsOf, withoutElements } from "../shared/content.ts";

const END_OF_CONTEXT = "[Rouse] End of context.";

export const TOOL_NAMES = {
  shell: ["run_command"],
  edit: ["write_to_file", "replace_file_content", "multi_replace_file_content"],
};

export function toolOf(name: string, args: JsonObject): Tool {
  if (TOOL_NAMES.edit.includes(name)) return { kind: "edit", paths: textsOf([args.TargetFile]) };
  return TOOL_NAMES.shell.includes(name) ? shellTool(args.CommandLine, asText(args.Cwd)) : { kind: "other" };
}

/** The user's own words in an input step, if it has any. */
export function promptOf(content: unknown, source?: unknown): string | undefined {
  const whole = asText(content) ?? "";
  const request = whole.split("<USER_REQUEST>", 2)[1]?.split("</USER_REQUEST>", 1)[0];
  const text = request?.trim() ?? withoutElements(whole, ["ADDITIONAL_METADATA", "USER_SETTINGS_CHANGE"]);
  // Rouse's context comes back as an input step, and a user may paste some of it too.
  const isOwn = [text, whole].some((start) => start.startsWith("[Rouse")) &&
    (source !== "USER_EXPLICIT" || text.endsWith(END_OF_CONTEXT));
  return text && !isOwn ? text : undefined;
}

export function asInputStep(context: string): string {
  return `${context.startsWith("[Rouse") ? "" : "[Rouse]\n"}${context}\n${END_OF_CONTEXT}`;
}
