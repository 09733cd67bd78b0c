// What the plugin and the binary say to each other. Nothing else of OpenClaw's crosses over, least of all its config.

/** What `install` writes into the plugin's entry file. */
export interface Settings {
  command: string[];
  /** The limit for a prompt, at which pre-flight checks may run. */
  slowSeconds: number;
  /** The tools whose calls Rouse judges. */
  tools: string[];
  /** Whether any reflex wants to know what was said. */
  records: boolean;
}

export interface PluginRequest {
  /** `checkpoint` only saves the messages. */
  event: "prompt" | "tool" | "reply" | "checkpoint" | "reset";
  session: string;
  /** Set for a subagent, and for a chat with other people: both get the rules and the rail, and nothing personal. */
  agent?: string;
  cwd?: string;
  /** With `prompt`: why the text that lasts for the conversation is wanted. */
  restore?: "fresh" | "cleared" | "resumed" | "compacted";
  /** A human's prompt, or the reply. */
  text?: string;
  tool?: ToolUse;
  /** The messages since the last request. */
  messages?: PluginMessage[];
}

export interface ToolUse {
  name: string;
  params: Record<string, unknown>;
}

export type PluginMessage =
  & { at: number }
  & (
    | { role: "user" | "assistant"; text: string }
    | { role: "tool"; tool: ToolUse; text: string; failed: boolean; exitCode?: number }
    | { role: "subagent"; task: string; text: string }
    | { role: "compaction" }
  );

export interface Response {
  context?: string;
  /** Set when the context speaks of a hold, and so is good for this run only. */
  passing?: boolean;
  notice?: string;
  /** Why the tool call or the run is refused. */
  refusal?: string;
}
