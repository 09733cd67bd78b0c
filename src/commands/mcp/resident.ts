// The hook path without a process start: a host's `mcp_tool` hook hands its payload to the running server.
import { handle } from "../../hook/handle.ts";
import { swallow } from "../../state/swallow.ts";
import { findHost } from "../../hosts/table.ts";
import { isPermitted } from "../../platform/confine.ts";
import { realPath } from "../../platform/files.ts";
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import { isWithin, resolve } from "../../platform/path.ts";
import { run, selfCommand } from "../../platform/process.ts";
import { userHome } from "../../platform/system.ts";
import { type Home, homeArguments } from "../../state/home.ts";
import { HOOK_TOOL } from "../../core/mcp_names.ts";
import type { CallToolResult, JSONRPCRequest } from "./sdk.ts";
import { SETUPS } from "../../hosts/setups.ts";

/** Less than the entry's own timeout, so that a failure is logged. */
const CHILD_TIMEOUT_MS = 10_000;

/**
 * Call it before confinement, with the project folders that will stay readable. The function that it returns gives
 * nothing for any other request, and fails soft like a hook: an error is logged, and the answer is empty.
 */
export function residentHook(
  home: Home,
  folders: string[],
): (request: JSONRPCRequest) => Promise<CallToolResult> | undefined {
  // The rail looks up a command's repository and where a linked home leads. Confined, it may not be able to.
  const own = userHome() && resolve("/", userHome()!);
  const visible = own && realPath(own) !== own ? [] : folders;
  const seesAllAround = (cwd = "") => {
    const real = realPath(cwd);
    return real !== undefined && visible.some((folder) => isWithin(folder, real));
  };

  async function answer({ host: name, payload: raw }: JsonObject, meta: JsonObject): Promise<string | undefined> {
    const host = findHost(asText(name) ?? "");
    const { resident } = (await SETUPS[host.name].setup()).places;
    if (!resident) throw new Error(`${host.title} has no resident hooks`);
    const payload = { ...asObject(raw), ...resident.missingFields?.(asObject(raw), meta) };
    const needsChild = !seesAllAround(asText(payload.cwd)) && isPermitted("run");
    if (needsChild) return askCommandHook(home, host.name, payload);
    // No `part`, since these entries do not lift the host's cap.
    const handled = await handle(payload, home, { host: host.name }, true);
    await handled?.finish?.();
    return handled?.output;
  }

  return ({ method, params }) => {
    if (method !== "tools/call" || params?.name !== HOOK_TOOL) return undefined;
    return swallow(home, "resident hook", () => answer(asObject(params.arguments), asObject(params._meta)))
      .then((text = "") => ({ content: [{ type: "text", text }] }));
  };
}

/** Starts an ordinary hook process, which can read the folders that this server cannot. */
async function askCommandHook(home: Home, host: string, payload: JsonObject): Promise<string> {
  const { code, startError, stdout } = await run([...selfCommand(), "hook", host, ...homeArguments(home)], {
    input: JSON.stringify(payload),
    timeoutMs: CHILD_TIMEOUT_MS,
  });
  if (code !== 0) throw new Error(`rouse hook did not answer: ${startError ?? `exit code ${code ?? "none"}`}`);
  return stdout.trim();
}
