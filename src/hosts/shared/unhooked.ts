import { serverEntry } from "./server_entry.ts";
import { SERVER_NAME } from "../../core/mcp_names.ts";
import type { Places } from "../places.ts";
import type { Setup } from "../setup.ts";

/** For a host without hooks: all that it gets is named in its places. `--print` shows its server entry. */
export function unhookedSetup({ servers }: Places, isPresent: () => boolean): Setup {
  return {
    isPresent,
    install: () => Promise.resolve([]),
    uninstall: () => Promise.resolve([]),
    print: (wiring) => Promise.resolve({ [servers.key.join(".")]: { [SERVER_NAME]: serverEntry(servers, wiring) } }),
  };
}
