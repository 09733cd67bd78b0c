import { fault, type Finding } from "../../core/finding.ts";
import { hooksIn, ignoredFile, readHostFile, switchedOff } from "../shared/host_files.ts";
import { callsRouse } from "../shared/own_hooks.ts";
import { YamlDocument } from "../../edit/yaml_document.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { env } from "../../platform/system.ts";
import type { Hook, MockChat, MockEvent, Probe } from "../probe.ts";
import { configFile, hermesFolder } from "./folder.ts";

const SUMMARY = "[CONTEXT COMPACTION — REFERENCE ONLY] Work is under way.";

export const probe: Probe = {
  hasNoShell: true,

  findHooks(reader) {
    const file = configFile();
    let document: YamlDocument;
    try {
      document = new YamlDocument(file, reader.read(file) ?? "");
    } catch (error) {
      return { hooks: [], findings: [ignoredFile(file, error)] };
    }
    const hooks = hooksIn({ file }, document.get(["hooks"]));
    const acceptsAll = isYes(document.get(["hooks_auto_accept"])) || isYes(env("HERMES_ACCEPT_HOOKS"));
    return {
      hooks,
      findings: [
        ...(isYes(env("HERMES_SAFE_MODE")) ? [switchedOff("HERMES_SAFE_MODE", "the environment")] : []),
        ...(acceptsAll ? [] : missingConsent(hooks.filter(callsRouse))),
      ],
    };
  },

  start: (chat) => [beforeTurn(chat, "Hello.", [])],
  turn: (chat, prompt, reply) => [
    beforeTurn(chat, prompt, []),
    mock(chat, "post_llm_call", {
      extra: { assistant_response: reply, conversation_history: [{ role: "user", content: prompt }] },
    }),
  ],
  compaction: (chat) => [beforeTurn(chat, "Go on.", [{ role: "assistant", content: SUMMARY }])],
  shell: (chat, command) => mock(chat, "pre_tool_call", { tool_name: "terminal", tool_input: { command }, extra: {} }),

  contextOf: ({ context }) => asText(context),
  refuses: ({ action }) => action === "block",
};

function mock({ session, cwd }: MockChat, event: string, fields: JsonObject): MockEvent {
  const payload = { hook_event_name: event, session_id: session, cwd, ...fields };
  return { event, subject: asText(fields.tool_name), payload };
}

function beforeTurn(chat: MockChat, prompt: string, earlier: JsonObject[]): MockEvent {
  const history = [...earlier, { role: "user", content: prompt }];
  const extra = { user_message: prompt, conversation_history: history, is_first_turn: earlier.length === 0 };
  return mock(chat, "pre_llm_call", { extra });
}

function missingConsent(hooks: Hook[]): Finding[] {
  const { settings } = readHostFile(join(hermesFolder(), "shell-hooks-allowlist.json"), {});
  const approvals = asList(settings.approvals).map(asObject);
  const events = hooks.filter(({ event, entry }) =>
    !approvals.some((approval) => approval.event === event && approval.command === entry.command)
  ).map(({ event }) => event);
  return events.length === 0 ? [] : [fault(
    `Rouse's hooks lack your consent, and without a terminal Hermes skips them: ${[...new Set(events)].join(", ")}.`,
    "Start hermes in a terminal once and approve them.",
  )];
}

function isYes(value: unknown): boolean {
  return /^(?:1|true|yes|on)$/i.test(String(value));
}
