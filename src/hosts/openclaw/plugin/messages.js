// @ts-check
// Picks out of OpenClaw's messages the little that Rouse needs.
/** @import { PluginMessage, ToolUse } from "../protocol.ts" */
/** @import { HostMessage, MessageOrigin, ToolResult } from "./host.d.ts" */

const TEXT_LIMIT = 64_000;
/** @type {Record<string, string[] | undefined>} The parameters that are passed on, by tool. */
const PARAMETERS = {
  exec: ["command", "workdir"],
  write: ["path"],
  edit: ["path"],
  apply_patch: ["input"],
  progress_card: ["plan"],
};

/** @param {ToolResult} message */
export function textOf({ content = "" }) {
  if (typeof content === "string") return shorten(content);
  return shorten(content.flatMap(({ type, text }) => type === "text" && text ? [text] : []).join("\n"));
}

/** @param {MessageOrigin | undefined} provenance */
export function isFromHuman(provenance) {
  return !provenance || provenance.kind === "external_user";
}

/**
 * @param {string} name
 * @param {Record<string, unknown>} params
 * @returns {ToolUse | undefined}
 */
export function toolUse(name, params) {
  const wanted = Object.hasOwn(PARAMETERS, name) ? PARAMETERS[name] : undefined;
  return wanted && { name, params: Object.fromEntries(wanted.map((key) => [key, params[key]])) };
}

/**
 * What to tell of an agent's or a tool's message, if anything.
 * @param {HostMessage} message
 * @param {Map<string, Record<string, unknown>>} calls Carries a call's parameters over to its result.
 * @returns {PluginMessage | undefined}
 */
export function summarise(message, calls) {
  const { role, content, details, toolName = "", toolCallId = "" } = message;
  if (role === "toolResult") {
    const params = calls.get(toolCallId);
    calls.delete(toolCallId);
    return params && toolMessage(toolName, params, message);
  }
  if (message.customType === "openclaw.nested-tool.v1" && details?.toolName) {
    return toolMessage(details.toolName, details.input ?? {}, { isError: details.isError, ...details.result });
  }
  if (role !== "assistant") return undefined;
  const text = textOf(message);
  for (const part of Array.isArray(content) ? content : []) {
    if (part.id && part.arguments) calls.set(part.id, part.arguments);
  }
  return text && !hasFailed(message) ? { role, text, at: Date.now() } : undefined;
}

/**
 * `agent_end` reports success even when the model call failed; only the message tells.
 * @param {HostMessage} message
 */
function hasFailed({ stopReason }) {
  return stopReason === "error" || stopReason === "aborted";
}

/**
 * @param {string} name
 * @param {Record<string, unknown>} params
 * @param {ToolResult} result
 * @returns {PluginMessage | undefined}
 */
function toolMessage(name, params, result) {
  const tool = toolUse(name, params);
  const { exitCode, aggregated } = result.details ?? {};
  const text = aggregated === undefined ? textOf(result) : shorten(aggregated);
  return tool &&
    { role: "tool", tool, text, failed: !!result.isError, exitCode: exitCode ?? undefined, at: Date.now() };
}

/**
 * Keeps both ends, and only whole words of them: half of a secret would no longer be seen as one.
 * @param {string} text
 */
function shorten(text) {
  if (text.length <= TEXT_LIMIT) return text;
  const start = text.slice(0, TEXT_LIMIT / 2).split(/(?=\s)/).slice(0, -1);
  const end = text.slice(-TEXT_LIMIT / 2).split(/(?=\s)/).slice(1);
  return `${start.join("")}\n…${end.join("")}`;
}
