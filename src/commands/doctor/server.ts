// Rouse's MCP server as a host has it registered, and one exchange with it.
import type { HostName } from "../../hosts/host.ts";
import type { Changes } from "../../edit/changes.ts";
import { SETUPS } from "../../hosts/setups.ts";
import { SERVER_NAME } from "../../core/mcp_names.ts";
import { asList, asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { namesRouse } from "../../hosts/shared/own_hooks.ts";

export interface Server {
  file: string;
  words: string[];
}

const REQUEST_ID = 2;

/** Throws for a file that does not parse. */
export async function findServer(reader: Changes, host: HostName): Promise<Server | undefined> {
  const { servers } = (await SETUPS[host].setup()).places;
  for (const file of servers.files()) {
    let entry: JsonObject = {};
    servers.edit(reader, file, (document) => entry = asObject(document.get([...servers.key, SERVER_NAME])));
    const [command, ...args] = [entry.command ?? [], asList(entry.args)].flat().map(String);
    const isInstalled = reader.receipt.hosts[host]?.serverFiles?.includes(file);
    if (command && args[0] === "mcp" && (isInstalled || namesRouse(command))) {
      return { file, words: [command, ...args] };
    }
  }
}

/** A whole session, for the server's standard input. */
export function sessionWith(method: string, params: JsonObject): string {
  const client = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "doctor", version: "1" } };
  return [
    { id: 1, method: "initialize", params: client },
    { method: "notifications/initialized" },
    { id: REQUEST_ID, method, params },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
}

export function resultIn(output: string): JsonObject {
  return asObject(output.split("\n").map(parseObject).find((message) => message?.id === REQUEST_ID)?.result);
}

/** A resident entry's `input`, with each `${field}` taken from the payload as the host would. */
export function filledInput(input: unknown, payload: JsonObject): unknown {
  const lookUp = (_: string, path: string) =>
    asText(path.split(".").reduce<unknown>((value, key) => asObject(value)[key], payload)) ?? "";
  return JSON.parse(
    JSON.stringify(input ?? {}),
    (_, value) => typeof value === "string" ? value.replace(/\$\{([\w.]+)\}/g, lookUp) : value,
  );
}
