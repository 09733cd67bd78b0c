import { fault, type Finding } from "../../core/finding.ts";
import { isoTime } from "../../platform/time.ts";
import { hooksAndFindings, readHostFile, readHostFiles, switchedOff } from "../shared/host_files.ts";
import { callsRouse } from "../shared/own_hooks.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { isWithin, join } from "../../platform/path.ts";
import { env, now } from "../../platform/system.ts";
import { mockLifecycle } from "../shared/lifecycle_probe.ts";
import type { MockChat, MockEvent, Probe } from "../probe.ts";
import { geminiFolder } from "./folder.ts";
import { SUMMARY_REPLY } from "./messages.ts";
import { settingsFile } from "./setup.ts";

const SUMMARY = "<state_snapshot>Work is under way.</state_snapshot>";

export const probe: Probe = {
  timeoutUnitMs: 1,
  transcriptName: (session) => join("chats", `${session}.jsonl`),
  folderVariable: "GEMINI_PROJECT_DIR",

  findHooks(_, folder) {
    const files = readHostFiles(settingsFile(), [join(folder, ".gemini", "settings.json")], { comments: true });
    const { hooks, findings } = hooksAndFindings(files);
    const names = hooks.filter(callsRouse).map(({ entry }) => entry.name ?? entry.command);
    const deciding = files.findLast(({ settings }) => asObject(settings.hooksConfig).enabled !== undefined);
    for (const { file, settings } of files) {
      const { enabled, disabled } = asObject(settings.hooksConfig);
      if (enabled === false && file === deciding?.file) findings.push(switchedOff("hooksConfig.enabled", file));
      if (asList(disabled).some((name) => names.includes(name))) {
        findings.push(switchedOff("hooksConfig.disabled", file));
      }
    }
    return { hooks, findings: [...findings, ...trustFindings(files[0]!.settings, folder)] };
  },

  start: (chat) => [mock(chat, "SessionStart", { source: "startup" }), mock(chat, "BeforeAgent", { prompt: "Hello." })],

  turn(chat, prompt, reply) {
    const timestamp = isoTime(now());
    const records = [
      { sessionId: chat.session, projectHash: "0", startTime: timestamp, kind: "main" },
      { id: "1", timestamp, type: "user", content: [{ text: prompt }] },
      { id: "2", timestamp, type: "gemini", content: reply, model: "none" },
    ];
    return [mock(chat, "BeforeAgent", { prompt }), {
      ...mock(chat, "AfterAgent", { prompt_response: reply }),
      records,
    }];
  },

  compaction(chat) {
    const messages = [{ role: "user", content: SUMMARY }, { role: "model", content: SUMMARY_REPLY }];
    return [mock(chat, "BeforeModel", { llm_request: { messages } })];
  },

  shell: (chat, command) => mock(chat, "BeforeTool", { tool_name: "run_shell_command", tool_input: { command } }),

  contextOf({ hookSpecificOutput }) {
    const { additionalContext, llm_request: request } = asObject(hookSpecificOutput);
    const summary = asText(asObject(asList(asObject(request).messages)[0]).content);
    return asText(additionalContext) ?? summary?.slice(SUMMARY.length);
  },
  refuses: ({ decision }) => decision === "deny",
};

function mock(chat: MockChat, event: string, fields: JsonObject): MockEvent {
  return mockLifecycle(chat, event, { timestamp: isoTime(now()), ...fields });
}

// Only a refusal counts: about a folder that it does not know, the host asks.
function trustFindings({ security }: JsonObject, folder: string): Finding[] {
  const isWaived = asObject(asObject(security).folderTrust).enabled === false ||
    env("GEMINI_CLI_TRUST_WORKSPACE") === "true";
  const { file, settings } = readHostFile(join(geminiFolder(), "trustedFolders.json"), { comments: true });
  const [nearest] = Object.keys(settings).filter((path) => isWithin(path, folder)).sort((a, b) => b.length - a.length);
  if (isWaived || nearest === undefined || settings[nearest] !== "DO_NOT_TRUST") return [];
  return [fault(`No hook runs in ${folder}, which is marked as not trusted.`, `Set it to TRUST_FOLDER in ${file}.`)];
}
