// What the rest of Rouse knows of a host: how it speaks at a hook, and how its transcripts are read.
import type { JsonObject } from "../platform/json.ts";
import type { Entry } from "./entry.ts";
import type { Answer, Call } from "./event.ts";

export interface Adapter {
  name: string;
  /** The most context that one hook entry can deliver. */
  cap?: Cap;
  /** Whether an "ask" verdict reliably reaches the user. */
  canAsk: boolean;
  /** Set when a hook cannot show the user a line. Those due at a start then go to the agent, to pass on. */
  hidesNotices?: boolean;
  /** How a user calls a skill here, as in `/upgrade`. */
  skillPrefix?: string;
  /** Undefined for a call that is of no concern, or that another host made through this host's entries. */
  decode(payload: JsonObject, eventName?: string): Call | undefined;
  /** For a host that signals events only in its transcript: adds events to the call. Only inside a project. */
  inspect?(call: Call): void;
  /** For a host whose payload may leave it out: the folder in which a command is to run. Only inside a project. */
  commandFolder?(call: Call, command: string): Promise<string | undefined>;
  encode(answer: Answer, call: Call, payload: JsonObject): string | undefined;
  rules: HostRules;
}

/** What a host does about rules files by itself. */
export interface HostRules {
  /**
   * The files that it loads into a conversation which starts in `folder`, if they exist. In doubt leave a file out, and
   * Rouse delivers it. Called before confinement, so it looks only at names.
   */
  loaded(folder: string, worktree: string): string[];
  /** The bytes that it takes of all of them together. */
  limit?: number;
  /** How far it follows `@path` imports that stay within `folder`. */
  importHops?: number;
  /** Its own name for a folder's rules, if that is not AGENTS.md. */
  name?: string;
  /** A file that takes the place of the AGENTS.md beside it. */
  override?: string;
}

export interface Cap {
  limit: number;
  /** UTF-16 code units, or UTF-8 bytes. */
  unit: "units" | "bytes";
  /** Whether the entries that `install` writes remove the cap. */
  liftedByInstall?: boolean;
}

export interface Transcripts {
  /** The folders that hold them. */
  folders(): string[];
  /** The session id in a file's name. Undefined for any other file, and for a subagent's if the name tells. */
  sessionOf(path: string): string | undefined;
  /** Whether a record of an unknown file shows that this host wrote it. */
  recognises(record: JsonObject): boolean;
  /** Whether a line that starts like this is not worth parsing. */
  skips?(lineStart: string): boolean;
  /** The entries in one record. `memo` is saved with the cursor: keep it small and redact what goes into it. */
  read(record: JsonObject, memo: JsonObject): Entry[];
}
