// What a host must provide. Nothing outside this folder knows a host's name.
import type { JsonObject } from "../platform/json.ts";
import type { Project } from "../state/project.ts";
import type { Adapter, Transcripts } from "../core/host.ts";

export type HostName =
  | "claude-code"
  | "codex"
  | "gemini-cli"
  | "qwen-code"
  | "copilot-cli"
  | "pi"
  | "opencode"
  | "openclaw"
  | "hermes"
  | "antigravity"
  | "cursor"
  | "windsurf"
  | "cline";

/** A row of the table. Each piece is loaded on its own, so that a hook parses only what it uses. */
export interface Host {
  name: HostName;
  title: string;
  /** Whether a payload is this host's, for entries that name no host. */
  recognises?(payload: JsonObject): boolean;
  /** The variable in which the agent's shell finds the session id. */
  sessionVariable?: string;
  /** For a host without that variable: another that is set only in the agent's shell. */
  shellVariable?: string;
  /** The host's own command for reopening a conversation. The session id follows. */
  reopen?: string;
  /** The settings file in a repository that can hold entries for a whole team. */
  teamFile?: string;
  load(): Promise<{ adapter: Adapter }>;
  /** Absent for a host without transcript files. */
  transcripts?(): Promise<{ transcripts: Transcripts }>;
  /** Absent for a host whose subagents cannot be routed. */
  subagents?(): Promise<{ subagents: Subagents }>;
}

export interface Subagents {
  /** Why the host would refuse this model name, if it would. */
  rejects(model: string): string | undefined;
  /** The files that define agents or list models, to be kept readable. */
  files(project: Project | undefined, cwd: string): string[];
  /** Whether the agent's own definition names a model. */
  pinsModel(agentType: string, files: string[]): boolean | Promise<boolean>;
}
