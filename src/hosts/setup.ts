// What a host must provide to `install` and `uninstall`.
import type { EventKind, Tool } from "../core/event.ts";
import type { Layout, Moment } from "../core/slot.ts";
import type { Changes } from "../edit/changes.ts";
import type { JsonObject } from "../platform/json.ts";
import type { Project } from "../state/project.ts";
import type { Adapter } from "../core/host.ts";

/** What the enabled reflexes need of any host. */
export interface Wiring {
  binary: string;
  /** Ends every command line: `--home DIR` for a home that is not the default. */
  homeArguments: string[];
  events: Set<EventKind>;
  tools: Set<Tool["kind"]>;

  /** The entries that this moment needs, on a host with a cap. */
  layout(moment: Moment, host: Adapter): Promise<Layout>;
  /** Whether the user named this host. Only then may files inside a repository be written. */
  named: boolean;
  /** The projects of this run. */
  projects: Project[];
  mcp: boolean;
  /** Whether shell commands are judged by the MCP server in place of a new process. */
  resident: boolean;
  directives: boolean;
  skills: boolean;
  /** For entries that others get, which must work on every system, and do no harm where Rouse is missing. */
  portable?: "team" | "plugin";
}

export interface Setup {
  /** Whether the host seems to be installed for this user. */
  isPresent(): boolean;
  /** The host's program, and the oldest version that Rouse works with. */
  minimum?: { program: string; version: string };
  /** For a host whose folder a variable can move: where `install` writes the hook entries, now and below that folder. */
  movable?: { variable: string; file(): string; below: string };
  /** Stages the edits, and returns what the user should know or do. Nothing is written yet. */
  install(wiring: Wiring, changes: Changes): string[] | Promise<string[]>;
  uninstall(changes: Changes): string[];
  /** The hook entries, for `--print`. */
  print(wiring: Wiring): JsonObject | Promise<JsonObject>;
  /** What else committed entries need before they run. */
  teamNote?: string;
  /** Projects that a related tool has registered for this host. */
  registeredElsewhere?(): { source: string; projects: { name: string; root: string }[] } | undefined;
}
