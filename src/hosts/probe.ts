// What a host must provide to `doctor`: what is wired there, and how it would call that in a conversation.
import type { Changes } from "../edit/changes.ts";
import type { Finding } from "../core/finding.ts";
import type { JsonObject } from "../platform/json.ts";
import type { Cap } from "../core/host.ts";

/** A hook in a host's file, Rouse's or another tool's. */
export interface Hook {
  file: string;
  /** Set when the file came with a repository, which may not name a program to run. */
  inRepository?: boolean;
  event: string;
  matcher?: string;
  entry: JsonObject;
}

export interface FoundHooks {
  hooks: Hook[];
  /** Whatever would keep the host from running Rouse's hooks. */
  findings: Finding[];
}

/** A made-up conversation. */
export interface MockChat {
  session: string;
  cwd: string;
  transcript: string;
}

/** One event, as the host would fire it. */
export interface MockEvent {
  event: string;
  /** What a matcher is compared with. Without it, matchers do not count. */
  subject?: string;
  payload: JsonObject;
  /** Added to the transcript first. */
  records?: JsonObject[];
}

export interface Probe {
  /** `files` is only read. `folder` is the project whose own settings count beside the user's. */
  findHooks(files: Changes, folder: string): FoundHooks | Promise<FoundHooks>;
  /** Set for a host that splits a command line into words itself. */
  hasNoShell?: boolean;
  /** The unit of an entry's `timeout`. Default: a second. */
  timeoutUnitMs?: number;
  /** The variable in which a hook finds the project's folder. */
  folderVariable?: string;
  /** For a host that is known by the path of its transcript, when an entry does not name it. */
  transcriptName?(session: string): string;
  /** For a host whose cap depends on the entry. */
  capOf?(entry: JsonObject): Cap | undefined;

  /** The events of a start, up to the first model request. */
  start(chat: MockChat): MockEvent[];
  turn(chat: MockChat, prompt: string, reply: string): MockEvent[];
  /** The events of a compaction, until context reaches the model again. Absent if no hook reports one. */
  compaction?(chat: MockChat): MockEvent[];
  /** What brings the next page of a long text, where `shell` does not. */
  nextPage?(chat: MockChat): MockEvent;
  shell(chat: MockChat, command: string): MockEvent;

  /** What the host would give the model, from a hook's output. */
  contextOf(output: JsonObject, mock: MockEvent): string | undefined;
  /** Whether the host would keep the command from running. */
  refuses(output: JsonObject): boolean;
}
