import { fault, type Finding } from "../../core/finding.ts";
import { isoTime } from "../../platform/time.ts";
import { type HostFile, ignoredFile, isWholeNumber, readHostFiles, switchedOff } from "../shared/host_files.ts";
import { callsRouse } from "../shared/own_hooks.ts";
import type { Changes } from "../../edit/changes.ts";
import { placedEntries } from "../shared/hook_groups.ts";
import { TomlDocument } from "../../edit/toml_document.ts";
import { asObject, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import { lifecycleProbe, type ProbeMessage } from "../shared/lifecycle_probe.ts";
import type { MockChat, Probe } from "../probe.ts";
import { codexFolder } from "./folder.ts";
import { hooksFile } from "./setup.ts";
import { DEFAULT_CONTEXT_TOKENS, type Trust, trustOf } from "./trust_state.ts";

const BYTES_PER_TOKEN = 4;
const ENTRY_TYPES: unknown[] = ["command", "mcp_tool", "prompt", "agent"];
const REVIEW = 'Start codex and trust them on its "Hooks need review" screen.';
const OBSTACLES: [Trust, state: string, cure: string][] = [
  ["untrusted", "are not trusted yet", REVIEW],
  ["modified", "have changed or moved since they were trusted", REVIEW],
  ["disabled", "are disabled", 'Remove "enabled = false" from their [hooks.state] tables in config.toml.'],
];

export const probe: Probe = {
  ...lifecycleProbe(recordsOf),
  transcriptName: (session) => `rollout-${session}.jsonl`,

  capOf({ additionalContextLimit: tokens = DEFAULT_CONTEXT_TOKENS }) {
    return tokens === 0 ? undefined : { limit: Number(tokens) * BYTES_PER_TOKEN, unit: "bytes" };
  },

  async findHooks(reader, folder) {
    const config = readConfig(reader);
    const inProject = [join(folder, ".codex", "hooks.json")];
    const files = [...readHostFiles(hooksFile(), inProject, { refusesByteOrderMark: true, flawIn }), config];
    const placed = files.flatMap(({ file, inRepository, settings }) =>
      placedEntries(settings.hooks).map((place) => ({ file, inRepository, ...place }))
    );
    const findings = files.flatMap(({ findings }) => findings);
    for (const key of ["hooks", "codex_hooks"]) {
      if (asObject(config.settings.features)[key] === false) findings.push(switchedOff(`features.${key}`, config.file));
    }
    if (config.findings.length === 0) {
      const states = asObject(asObject(config.settings.hooks).state);
      const own = placed.filter(callsRouse);
      const trust = await Promise.all(own.map((hook) => trustOf(states, hook.file, hook)));
      findings.push(...trustFindings(own.map(({ event }) => event), trust));
    }
    return { hooks: placed, findings };
  },
};

function readConfig(reader: Changes): HostFile {
  const file = join(codexFolder(), "config.toml");
  try {
    const document = new TomlDocument(file, reader.read(file) ?? "");
    return { file, settings: { hooks: document.get(["hooks"]), features: document.get(["features"]) }, findings: [] };
  } catch (error) {
    return { file, settings: {}, findings: [ignoredFile(file, error)] };
  }
}

function trustFindings(events: string[], trust: Trust[]): Finding[] {
  return OBSTACLES.flatMap(([obstacle, state, cure]) => {
    const affected = [...new Set(events.filter((_, index) => trust[index] === obstacle))].join(", ");
    return affected ? [fault(`Rouse's hooks ${state}, so Codex skips them: ${affected}.`, cure)] : [];
  });
}

function flawIn(settings: JsonObject): string | undefined {
  const stray = Object.keys(settings).find((key) => key !== "hooks" && key !== "description");
  if (stray !== undefined) return `"${stray}" may not be a top-level key`;
  const malformed = placedEntries(settings.hooks).find(({ entry: { type, command, timeout } }) =>
    !ENTRY_TYPES.includes(type) || (type === "command" && typeof command !== "string") || !isWholeNumber(timeout ?? 0)
  );
  return malformed && `an entry of ${malformed.event} lacks its type or command, or its timeout is no whole number`;
}

function recordsOf(messages: ProbeMessage[], { session, cwd }: MockChat): JsonObject[] {
  const items = messages.map(({ kind, text }) => (
    { type: kind === "prompt" ? "UserMessage" : "AgentMessage", content: [{ type: "text", text }] }
  ));
  return [
    { type: "session_meta", payload: { id: session, cwd } },
    ...items.map((item) => ({ type: "event_msg", payload: { type: "item_completed", item } })),
  ].map((record) => ({ timestamp: isoTime(now()), ...record }));
}
