// The hook path without a process start: a host's `mcp_tool` hook hands its payload to the running server.
import { handle } from "../hook/handle.ts";
import { swallow } from "../hook/swallow.ts";
import { findHost } from "../hosts/table.ts";
import { asObject, asText, type JsonObject } from "../platform/json.ts";
import { env } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import { HOOK_TOOL } from "./names.ts";
import type { CallToolResult, JSONRPCRequest } from "./sdk.ts";

/** Undefined for any other request. Like a hook it fails soft: an error is logged, and the answer is empty. */
export function answerHook({ method, params }: JSONRPCRequest, home: Home): Promise<CallToolResult> | undefined {
  if (method !== "tools/call" || params?.name !== HOOK_TOOL) return undefined;
  return swallow(home, "resident hook", () => runHook(asObject(params.arguments), asObject(params._meta), home))
    .then((text = "") => ({ content: [{ type: "text", text }] }));
}

async function runHook({ host: name, payload }: JsonObject, meta: JsonObject, home: Home): Promise<string | undefined> {
  if (!["0", "false", undefined].includes(env("ROUSE_OFF"))) return undefined;
  const host = findHost(asText(name) ?? "");
  const { resident } = (await host.places()).places;
  if (!resident) throw new Error(`${host.title} has no resident hooks`);
  const whole = { ...asObject(payload), ...resident.missingFields?.(asObject(payload), meta) };
  // The server confined itself at its start. An answer here is cut at the host's default cap, so no `part` is given.
  return handle(whole, home, { host: host.name }, () => {});
}
