// Registers `rouse mcp` with a host. The receipt tells our entry from one of the same name that the user wrote.
import type { ServerList } from "../places.ts";
import type { Wiring } from "../setup.ts";
import { SERVER_NAME } from "../../core/mcp_names.ts";
import { asObject, isObject, type JsonObject } from "../../platform/json.ts";
import { tildePath } from "../../platform/system.ts";
import type { Changes } from "../../edit/changes.ts";
import type { HostReceipt } from "../../edit/receipt.ts";

/** The shape that most hosts share. `strict` is for a host that refuses comments. */
export function jsonServers(files: () => string[], strict = false): ServerList {
  return { files, key: ["mcpServers"], edit: (changes, path, edit) => changes.editJson(path, { strict }, edit) };
}

function serverEntry(list: ServerList, wiring: Wiring): JsonObject {
  return { ...list.fields, ...launchOf(list, wiring) };
}

function launchOf({ hasCommandList }: ServerList, { binary, homeArguments }: Wiring): JsonObject {
  const args = ["mcp", ...homeArguments];
  return hasCommandList ? { command: [binary, ...args] } : { command: binary, args };
}

export function addServer(changes: Changes, list: ServerList, wiring: Wiring, receipt: HostReceipt): string[] {
  const entry = serverEntry(list, wiring);
  const place = [...list.key, SERVER_NAME];
  const notes: string[] = [];
  for (const path of list.files()) {
    list.edit(changes, path, (document) => {
      const current = document.get(place);
      if (current === undefined) {
        document.set(place, entry);
        receipt.serverFiles = [...new Set([...receipt.serverFiles ?? [], path])];
      } else if (receipt.serverFiles?.includes(path) && isObject(current)) {
        // Key by key, since hosts keep the user's approvals in the same entry.
        for (const key of Object.keys(launchOf(list, wiring))) document.set([...place, key], entry[key]);
      } else if ([asObject(current).command].flat()[0] !== wiring.binary) {
        notes.push(`${tildePath(path)} already has a server named ${SERVER_NAME}, which was left as it is.`);
      }
    });
  }
  return notes;
}

export function removeServer(changes: Changes, list: ServerList, receipt: HostReceipt): void {
  for (const path of receipt.serverFiles ?? []) {
    list.edit(changes, path, (document) => document.remove([...list.key, SERVER_NAME]));
  }
  delete receipt.serverFiles;
}
