// The part of OpenClaw's plugin interface that is used here.

export interface Api {
  on<Name extends keyof Events>(
    name: Name,
    handler: (event: Events[Name], context: Context) => unknown,
    options?: { timeoutMs: number },
  ): void;
  registerHook(name: string, handler: (event: CommandEvent) => unknown, options: { name: string }): void;
  logger?: { info(message: string): void; warn(message: string): void };
  runtime?: {
    agent?: {
      session?: {
        getSessionEntry?(query: { sessionKey: string }): SessionEntry | undefined;
      };
    };
  };
}

export interface SessionEntry {
  sessionId: string;
  sessionStartedAt?: number;
}

export interface Events {
  before_prompt_build: { prompt: string; currentUserMessage?: string; messages: unknown[] };
  before_agent_run: unknown;
  before_tool_call: { toolName: string; toolKind?: string; params: Record<string, unknown> };
  before_message_write: { message: HostMessage };
  agent_end: unknown;
  before_compaction: unknown;
  after_compaction: { compactedCount: number };
  session_end: { reason?: string };
  subagent_spawned: { childSessionKey: string };
}

export interface CommandEvent {
  sessionKey: string;
  context: { workspaceDir?: string; sessionEntry?: SessionEntry; previousSessionEntry?: SessionEntry };
}

export interface Context {
  sessionKey?: string;
  workspaceDir?: string;
  runId?: string;
  trigger?: string;
  inputProvenance?: MessageOrigin;
  requesterSessionKey?: string;
}

export interface MessageOrigin {
  kind: string;
  sourceTool?: string;
}

export interface ToolResult {
  content?: string | { type: string; text?: string; id?: string; arguments?: Record<string, unknown> }[];
  details?: { exitCode?: number | null; aggregated?: string };
  isError?: boolean;
}

export interface HostMessage extends ToolResult {
  role: string;
  provider?: string;
  stopReason?: string;
  toolName?: string;
  toolCallId?: string;
  customType?: string;
  /** A nested tool's call and result are both here. */
  details?: ToolResult["details"] & {
    toolName?: string;
    input?: Record<string, unknown>;
    result?: ToolResult;
    isError?: boolean;
  };
  /** On a message that was sent, as against one that OpenClaw makes up or repeats. */
  idempotencyKey?: string;
  provenance?: MessageOrigin;
  __openclaw?: { senderIsOwner?: boolean };
}
