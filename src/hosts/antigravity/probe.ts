import { isoTime } from "../../platform/time.ts";
import { hooksIn, isWholeNumber, readHostFiles, switchedOff } from "../shared/host_files.ts";
import { callsRouse } from "../shared/own_hooks.ts";
import { asList, asObject, asText, isObject, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import type { FoundHooks, MockChat, MockEvent, Probe } from "../probe.ts";
import { hooksFile } from "./setup.ts";

export const probe: Probe = {
  findHooks(_, folder) {
    const found: FoundHooks = { hooks: [], findings: [] };
    for (const file of readHostFiles(hooksFile(), [join(folder, ".agents", "hooks.json")], { flawIn })) {
      found.findings.push(...file.findings);
      for (const [name, events] of Object.entries(file.settings)) {
        const hooks = hooksIn(file, events);
        const isOff = asObject(events).enabled === false;
        if (isOff && hooks.some(callsRouse)) found.findings.push(switchedOff(`${name}.enabled`, file.file));
        found.hooks.push(...(isOff ? hooks.filter(callsRouse) : hooks));
      }
    }
    return found;
  },

  start: (chat) => [mock(chat, "PreInvocation", { invocationNum: 0 })],
  turn: (chat, prompt, reply) => [
    mock(chat, "PreInvocation", { invocationNum: 0 }, step(0, "USER_INPUT", `<USER_REQUEST>${prompt}</USER_REQUEST>`)),
    mock(chat, "Stop", { terminationReason: "model_stop" }, step(1, "PLANNER_RESPONSE", reply)),
  ],
  compaction: (chat) => [
    mock(chat, "PreInvocation", { invocationNum: 1 }, step(2, "CHECKPOINT", "{{ CHECKPOINT 1 }}")),
  ],
  shell: (chat, command) => ({
    ...mock(chat, "PreToolUse", { toolCall: { name: "run_command", args: { CommandLine: command, Cwd: chat.cwd } } }),
    subject: "run_command",
  }),

  contextOf: ({ injectSteps }) => asText(asObject(asList(injectSteps)[0]).userMessage),
  // Any output that does not let the call through refuses it, "{}" included.
  refuses: ({ decision = "deny" }) => decision === "deny",
};

function mock(
  { session, cwd, transcript }: MockChat,
  event: string,
  fields: JsonObject,
  ...records: JsonObject[]
): MockEvent {
  const payload = { conversationId: session, workspacePaths: [cwd], transcriptPath: transcript, ...fields };
  return { event, payload, records };
}

function step(index: number, type: string, content: string): JsonObject {
  return { step_index: index, type, status: "DONE", created_at: isoTime(now()), content };
}

function flawIn(settings: JsonObject): string | undefined {
  for (const [name, events] of Object.entries(settings)) {
    if (!isObject(events)) return `"${name}" is no hook, and may not be a top-level key`;
    const odd = hooksIn({ file: "" }, events).find(({ entry }) => !isWholeNumber(entry.timeout ?? 0));
    if (odd) return `a timeout in ${name}.${odd.event} is no whole number`;
  }
}
