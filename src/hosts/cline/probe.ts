import { fault } from "../../core/finding.ts";
import { factsOf } from "../../platform/files.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { IS_WINDOWS } from "../../platform/path.ts";
import type { MockChat, MockEvent, Probe } from "../probe.ts";
import { hookFolders } from "./folder.ts";
import { commandIn, EVENTS, scriptFile } from "./setup.ts";

export const probe: Probe = {
  findHooks(reader) {
    const hooks = hookFolders().flatMap((folder) =>
      EVENTS.flatMap((event) => {
        const file = scriptFile(folder, event);
        const command = commandIn(reader, file);
        return command ? [{ file, event, entry: { command } }] : [];
      })
    );
    const findings = hooks.filter(({ file }) => !IS_WINDOWS && (factsOf(file)!.mode & 0o100) === 0).map(({ file }) =>
      fault(
        `${file} is not executable, so the editor extension skips it.`,
        "Switch it on in Cline, or run chmod +x on it.",
      )
    );
    return { hooks, findings };
  },

  start: (chat) => [mockPrompt(chat, "Hello."), mock(chat, "PostToolUse", { postToolUse: { toolName: "read_files" } })],
  turn: (chat, prompt, result) => [
    mockPrompt(chat, prompt),
    mock(chat, "TaskComplete", { taskComplete: { taskMetadata: { result } } }),
  ],
  shell: (chat, command) =>
    mock(chat, "PreToolUse", { preToolUse: { toolName: "run_commands", parameters: { command } } }),

  contextOf: ({ contextModification }) => asText(contextModification),
  refuses: ({ cancel }) => cancel === true,
};

function mockPrompt(chat: MockChat, prompt: string): MockEvent {
  return mock(chat, "UserPromptSubmit", { userPromptSubmit: { prompt } });
}

function mock({ session, cwd }: MockChat, event: string, fields: JsonObject): MockEvent {
  return { event, payload: { clineVersion: "0", hookName: event, taskId: session, workspaceRoots: [cwd], ...fields } };
}
