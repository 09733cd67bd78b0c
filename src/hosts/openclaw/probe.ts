// OpenClaw has no command hooks, so the doctor checks the command line in the plugin's entry file.
import { fault, type Finding, warning } from "../../core/finding.ts";
import { SIGNATURE } from "../shared/entries.ts";
import { ignoredFile } from "../shared/host_files.ts";
import type { Changes } from "../../edit/changes.ts";
import { exists } from "../../platform/files.ts";
import { asList, asObject, asText, parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import type { Hook, MockChat, MockEvent, Probe } from "../probe.ts";
import { readConfig } from "./config.ts";
import { configFile } from "./folder.ts";
import { PLUGIN_FILE_NAMES, PLUGIN_ID } from "./plugin_files.ts";
import type { PluginRequest } from "./protocol.ts";
import { PERMISSION, pluginFolder, SWITCHES } from "./setup.ts";

const RESTART = "then run: openclaw gateway restart";

export const probe: Probe = {
  findHooks(reader) {
    const hooks = pluginHooks(reader);
    if (hooks.length === 0) return { hooks, findings: [] };
    const lost = PLUGIN_FILE_NAMES.filter((name) => !exists(join(pluginFolder(), name)));
    const findings = lost.length === 0 ? [] : [
      fault(`The plugin in ${pluginFolder()} lacks ${lost.join(", ")}.`, `Run rouse install openclaw, ${RESTART}`),
    ];
    try {
      findings.push(...obstacles(reader), ...relatedPlugins(reader));
    } catch (error) {
      findings.push(ignoredFile(configFile(), error));
    }
    return { hooks, findings };
  },

  start: (chat) => [mock(chat, { event: "prompt", restore: "fresh" })],
  turn: (chat, prompt, reply) => [
    mock(chat, { event: "prompt", text: prompt }),
    mock(chat, {
      event: "reply",
      text: reply,
      messages: [{ at: now(), role: "user", text: prompt }, { at: now(), role: "assistant", text: reply }],
    }),
  ],
  compaction: (chat) => [mock(chat, { event: "prompt", restore: "compacted" })],
  shell: (chat, command) => mock(chat, { event: "tool", tool: { name: "exec", params: { command } } }),

  contextOf: ({ context }) => asText(context),
  refuses: ({ refusal }) => refusal !== undefined,
};

function mock({ session, cwd }: MockChat, request: Omit<PluginRequest, "session">): MockEvent {
  return { event: request.event, subject: request.tool?.name, payload: { session, cwd, ...request } };
}

function pluginHooks(reader: Changes): Hook[] {
  const file = join(pluginFolder(), "index.js");
  const source = reader.read(file);
  if (!source?.startsWith(SIGNATURE)) return [];
  const written = source.split("\nconst settings = ")[1]?.split(";\n")[0];
  const { command: words, tools, records } = parseObject(written ?? "") ?? {};
  const [command, ...args] = asList(words);
  const events = ["prompt", ...(records ? ["reply"] : []), ...(asList(tools).length > 0 ? ["tool"] : [])];
  const matcher = asList(tools).join("|");
  return command ? events.map((event) => ({ file, event, matcher, entry: { command, args } })) : [];
}

function obstacles(reader: Changes): Finding[] {
  const inConfig = (cure: string) => `${cure} in ${configFile()}, ${RESTART}`;
  const findings = SWITCHES.filter((path) => readConfig(reader, path) === false).map((path) =>
    fault(`Rouse's plugin is disabled by ${path.join(".")}.`, inConfig("Set it to true"))
  );
  if (readConfig(reader, PERMISSION) !== true) {
    findings.push(fault(
      "Rouse's plugin lacks the permission to read conversations, so it adds nothing to them.",
      inConfig(`Set ${PERMISSION.join(".")} to true`),
    ));
  }
  const allowed = asList(readConfig(reader, ["plugins", "allow"]));
  if (allowed.length > 0 && !allowed.includes(PLUGIN_ID)) {
    findings.push(fault("Rouse's plugin is disabled by plugins.allow.", inConfig(`Add "${PLUGIN_ID}" to that list`)));
  }
  if (asList(readConfig(reader, ["plugins", "deny"])).includes(PLUGIN_ID)) {
    findings.push(fault("Rouse's plugin is disabled by plugins.deny.", inConfig(`Take "${PLUGIN_ID}" off that list`)));
  }
  return findings;
}

function relatedPlugins(reader: Changes): Finding[] {
  const path = ["plugins", "entries", "memory-continuity"];
  const entry = readConfig(reader, path);
  return entry === undefined || asObject(entry).enabled === false ? [] : [warning(
    "The memory-continuity plugin injects memory/CURRENT_STATE.md, and so does Rouse.",
    `Set ${path.join(".")}.enabled to false in ${configFile()}, ${RESTART}`,
  )];
}
