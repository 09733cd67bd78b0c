// Cascade's hooks can refuse a step and can listen. None can add to the conversation.
import type { Call, Event } from "../../core/event.ts";
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import { entriesIn, shellTool, textsOf } from "../shared/content.ts";

/** A response lists every step of the turn under a heading. This one opens the agent's own words. */
const REPLY_HEADING = "### Planner Response\n";

export function decodeCascade({ agent_action_name, trajectory_id, tool_info }: JsonObject): Call {
  const [name, details] = [asText(agent_action_name) ?? "", asObject(tool_info)];
  const events = eventsOf(name, details);
  return {
    name,
    session: asText(trajectory_id) ?? "unknown",
    // A hook runs in the workspace's root.
    cwd: asText(details.cwd) ?? WORKING_DIRECTORY,
    launchFolder: WORKING_DIRECTORY,
    events,
    entries: name === "post_write_code" ? [{ kind: "edit", paths: textsOf([details.file_path]) }] : entriesIn(events),
    takesContext: false,
  };
}

function eventsOf(name: string, { command_line: command, user_prompt: prompt, response }: JsonObject): Event[] {
  switch (name) {
    case "pre_run_command":
      return [{ kind: "tool", tool: shellTool(command) }];
    case "pre_user_prompt":
      return [{ kind: "prompt", text: asText(prompt) ?? "" }];
    case "post_cascade_response":
      return [{ kind: "reply", text: asText(response)?.split(REPLY_HEADING).at(-1)?.trim() }];
  }
  return [];
}
