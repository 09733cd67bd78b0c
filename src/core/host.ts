// What the rest of Rouse knows of a host: how it speaks at a hook, and how its transcripts are read.
import type { JsonObject } from "../platform/json.ts";
import type { Entry, Position } from "./entry.ts";
import type { Answer, Call } from "./event.ts";

export interface Adapter {
  name: string;
  /** The most context that one hook entry can deliver. */
  cap?: Cap;
  /** Whether an "ask" verdict reliably reaches the user. */
  canAsk: boolean;
  /** Set when a hook cannot show the user a line. Those due at a start then go to the agent, to pass on. */
  hidesNotices?: boolean;
  /** Whether it has an event for a command that failed. */
  reportsFailures?: boolean;
  /** How a user calls a skill here, as in `/upgrade`. */
  skillPrefix?: string;
  /** Undefined for a call that is of no concern, or that another host made through this host's entries. */
  decode(payload: JsonObject, eventName?: string): Call | undefined;
  /** For a host that signals events only in its transcript: adds events to the call. Only inside a project. */
  inspect?(call: Call): void;
  /** For a host whose payload may leave it out: the folder in which a command is to run. Only inside a project. */
  commandFolder?(call: Call, command: string): Promise<string | undefined>;
  encode(answer: Answer, call: Call, payload: JsonObject): string | undefined;
  /** Whether this caller knows a refusal only by exit code 2, with the reason on standard error. */
  refusesByExitCode?(payload: JsonObject): boolean;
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
  /** Its own name for a folder's rules, if it loads such a file once the agent works in that folder. */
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
  /** Whether what does not fit can follow with the next prompts and tool calls. */
  followsUp?: boolean;
}

export interface Transcripts {
  /** The folders that hold them. */
  folders(): string[];
  /** The session id in a file's name. Undefined for any other file, and for a subagent's if the name tells. */
  sessionOf(path: string): string | undefined;
  /** Whether a record of an unknown file shows that this host wrote it. */
  recognises(record: JsonObject): boolean;
  /** What else `read` must be able to read, for a host that spreads one conversation over several files. */
  alsoReads?(path: string): string[];
  /** Visits the entries after `cursor`. Undefined when the transcript is missing or empty. */
  read(path: string, cursor: Cursor | undefined, visit: Visitor, options?: ReadOptions): ReadResult | undefined;
}

/** How far a transcript has been read. Only its host understands it. It is stored, so any words in it are redacted. */
export type Cursor = JsonObject;

/** "stop" ends the reading. "discard" says that the entry must not be stored, nor its words in the cursor. */
export type Visitor = (entry: Entry, position: Position) => "stop" | "discard" | void;

export interface ReadOptions {
  /** About how many bytes may be parsed. Of more than that, only the start and the end are read. */
  limit?: number;
  /** Whether to take a last record that the host has not ended yet. The cursor is then of no further use. */
  toEnd?: boolean;
  /** Set when the visitor will stop within the first records. */
  startOnly?: boolean;
  /** Without a cursor: the offset of the record to start at. */
  from?: number;
}

export interface ReadResult {
  cursor: Cursor;
  /** Of the transcript's file. A longer file has news. */
  bytes: number;
  /** Set when a part was left out. The cursor is then of no further use. */
  partial?: boolean;
}
