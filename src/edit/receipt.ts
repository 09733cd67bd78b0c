// What `install` made or found, so that `uninstall` can give back the same bytes.
import { join } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import { load, save } from "../state/store.ts";
import type { Emptied } from "./json_document.ts";

export interface FileReceipt {
  created?: boolean;
  /** Set for a repository's committed settings, which only `uninstall --team` may touch. */
  team?: boolean;
  /** The text of a file that held only white space. */
  blank?: string;
  emptied?: Emptied;
  backup?: string;
  /** A fingerprint of the text as we left it, to notice a change by someone else. */
  written?: string;
  /** Whatever else a host's setup must put back. */
  previous?: Record<string, unknown>;
}

export interface HostReceipt {
  /** The switches that the user has set, so that a plain `rouse install` keeps them. */
  mcp?: boolean;
  resident?: boolean;
  directives?: boolean;
  skills?: boolean;
  /** The files that we put a server entry, or a directive, into. */
  serverFiles?: string[];
  directiveFiles?: string[];
}

export interface Receipt {
  files: Record<string, FileReceipt>;
  /** Folders that we made. */
  folders: string[];
  /** Every host that is wired. */
  hosts: Record<string, HostReceipt>;
  /** The path by which the entries call the executable. */
  binary?: string;
}

export function receiptFile(home: Home): string {
  return join(home.root, "install.json");
}

export function loadReceipt(home: Home): Receipt {
  return { files: {}, folders: [], hosts: {}, ...load<Receipt>(receiptFile(home)) };
}

export function saveReceipt(home: Home, receipt: Receipt): void {
  const saysSomething = ({ emptied = {}, ...rest }: FileReceipt) => Object.keys({ ...emptied, ...rest }).length > 0;
  const files = Object.fromEntries(Object.entries(receipt.files).filter(([, file]) => saysSomething(file)));
  save(receiptFile(home), { ...receipt, files });
}
