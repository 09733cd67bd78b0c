import { repositoryAround } from "../../cli/paths.ts";
import { confineCommand } from "../../state/home.ts";
import { defaultConfig } from "../../state/config_shape.ts";
import { IS_WINDOWS } from "../../platform/path.ts";
import { VERSION } from "../../platform/version.ts";
import { loadChecks } from "../../reflexes/wake/checks.ts";
import { contextLoader, currentConfig, isOn, type ServerOptions } from "./context.ts";
import { SERVER_NAME } from "../../core/mcp_names.ts";
import { addPrompts } from "./prompts.ts";
import { serverAccess } from "./access.ts";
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
export async function serve(options: ServerOptions): Promise<void> {
  const { home, folder } = options;
  // A broken config is told at each request. The server must still start, since it may be the safety rail.
  const config = await currentConfig(options).catch(defaultConfig);
  const runsChecks = isOn(config, "wake") && (await loadChecks(home)).checks.length > 0;
  const { needs, folders } = await serverAccess(home, config, folder);
  const transport = new StdioTransport(residentHook(home, folders));
  const repository = repositoryAround(folder);
  confineCommand(home, ...needs);

  const server = new McpServer({ name: SERVER_NAME, title: "Rouse", version: VERSION }, { instructions: INSTRUCTIONS });
  const load = contextLoader(options, { folder, repository, clientRoots: () => clientRoots(server) });
  addTools(server, config, load, runsChecks);
  addResources(server, config, load);
  addPrompts(server, config, load);
  await server.connect(transport);
  await transport.serve();
}

async function clientRoots({ server }: McpServer): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  const answer = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).catch(() => undefined);
  const paths = answer?.roots.map(({ uri }) => decodeURIComponent(new URL(uri).pathname)) ?? [];
  return paths.map((path) => IS_WINDOWS ? path.replace(/^\/(?=[a-z]:)/i, "") : path);
}
