// What a host must provide. Nothing outside this folder knows a host's name.
import type { Answer, Call } from "../core/event.ts";
import type { JsonObject } from "../platform/json.ts";
import type { Project } from "../state/project.ts";
import type { Entry } from "../core/entry.ts";
import type { Places } from "./places.ts";
import type { Probe } from "./probe.ts";
import type { Setup } from "./setup.ts";

/** A row of the table. Each piece is loaded on its own, so that a hook parses no installer. */
export interface Host {
  name: string;
  title: string;
  /** Whether a payload is this host's, for entries that name no host. */
  recognises?(payload: JsonObject): boolean;
  /** The variable in which the agent's shell finds the session id. */
  sessionVariable?: string;
  /** Absent for a host that cannot be hooked. */
  load?(): Promise<{ adapter: Adapter }>;
  /** For `doctor`; present wherever `load` is. */
  probe?(): Promise<{ probe: Probe }>;
  /** Absent for a host without transcript files. */
  transcripts?(): Promise<{ transcripts: Transcripts }>;
  /** Absent for a host whose subagents cannot be routed. */
  subagents?(): Promise<{ subagents: Subagents }>;
  setup(): Promise<{ setup: Setup }>;
  places(): Promise<{ places: Places }>;
}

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
  encode(answer: Answer, call: Call, payload: JsonObject): string | undefined;
  /** Whether the host puts this file, whole, into a new conversation by itself. */
  loadsRules(file: { path: string; size: number }, worktree: string): boolean;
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

export interface Subagents {
  /** Why the host would refuse this model name, if it would. */
  rejects(model: string): string | undefined;
  /** The files that define agents or list models, to be kept readable. */
  files(project: Project | undefined, cwd: string): string[];
  /** Whether the agent's own definition names a model. */
  pinsModel(agentType: string, files: string[]): boolean | Promise<boolean>;
}
