import { confineCommand } from "../../state/home.ts";
import { defaultConfig } from "../../state/config_shape.ts";
import { VERSION } from "../../platform/version.ts";
import { loadChecks } from "../../reflexes/wake/checks.ts";
import { configAt, deskOpener, isOn, type Venue } from "./desk.ts";
import { SERVER_NAME } from "../../core/mcp_names.ts";
import { addPrompts } from "./prompts.ts";
import { reachOf } from "./reach.ts";
import { residentHook } from "./resident.ts";
import { addResources } from "./resources.ts";
import { McpServer } from "./sdk.ts";
import { addTools } from "./tools.ts";
import { StdioTransport } from "./transport.ts";

const INSTRUCTIONS =
  "Rouse keeps this project's rules and the state of its work across compactions and conversations. " +
  "If this conversation has been compacted and no text marked [Rouse] has arrived since, call wake with reload.";
const ROOTS_TIMEOUT_MS = 2_000;

/** Confines this process, then answers on standard input and output until the input ends. */
export async function serve(venue: Venue): Promise<void> {
  const { home, folder } = venue;
  // A broken config is told at each request. The server must still start, since it may be the safety rail.
  const config = await configAt(venue).catch(defaultConfig);
  const runsChecks = isOn(config, "wake") && (await loadChecks(home)).checks.length > 0;
  const { needs, folders } = await reachOf(home, config, folder);
  const transport = new StdioTransport(residentHook(home, folders));
  confineCommand(home, ...needs);

  const server = new McpServer({ name: SERVER_NAME, title: "Rouse", version: VERSION }, { instructions: INSTRUCTIONS });
  const open = deskOpener(venue, () => rootUris(server));
  addTools(server, config, open, runsChecks);
  addResources(server, config, open);
  addPrompts(server, config, open);
  await server.connect(transport);
  await transport.serve();
}

async function rootUris({ server }: McpServer): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  const answer = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).catch(() => undefined);
  return answer?.roots.map(({ uri }) => uri) ?? [];
}
