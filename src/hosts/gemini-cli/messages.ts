// What Gemini CLI's payloads and transcripts have in common.
import type { Tool } from "../../core/event.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { resolve } from "../../platform/path.ts";
import { shellTool, textsOf, withoutElements } from "../shared/content.ts";

/** The host itself writes this reply after a summary, so it marks a compression whatever the summary looks like. */
export const SUMMARY_REPLY = "Got it. Thanks for the additional context!";

export const TOOL_NAMES = { shell: ["run_shell_command"], edit: ["write_file", "replace"] };

/** The host appends the files named with `@` below this line. */
const ATTACHMENTS = "--- Content from referenced files ---";
const NOT_A_PROMPT = /^(?:Please continue\.$|System: )/;

/** The user's own words in a message, if it has any. */
export function promptOf(message: string): string | undefined {
  const text = withoutElements(message, ["session_context", "hook_context"]).split(ATTACHMENTS, 1)[0]!.trim();
  return text && !NOT_A_PROMPT.test(text) ? text : undefined;
}

export function toolOf(name: string, input: JsonObject, cwd: string): Tool {
  if (TOOL_NAMES.edit.includes(name)) return { kind: "edit", paths: textsOf([input.file_path]) };
  if (!TOOL_NAMES.shell.includes(name)) return { kind: "other" };
  const folder = asText(input.dir_path);
  return shellTool(input.command, folder && resolve(cwd, folder));
}
