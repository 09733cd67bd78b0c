import { AntigravityAgent } from "./antigravity.ts";
import { ClineAgent } from "./cline.ts";
import { CopilotAgent } from "./copilot.ts";
import { CursorAgent } from "./cursor.ts";
import { DevinAgent, OpenCodeAgent, PiAgent, QwenAgent } from "./imitators.ts";
import { GeminiAgent } from "./gemini.ts";
import { HermesAgent } from "./hermes.ts";
import { ClaudeCodeAgent, CodexAgent } from "./lifecycle.ts";
import { OpenClawAgent } from "./openclaw.ts";

/** A simulated host for every adapter. */
export const AGENTS = {
  "claude-code": ClaudeCodeAgent,
  "codex": CodexAgent,
  "gemini-cli": GeminiAgent,
  "qwen-code": QwenAgent,
  "copilot-cli": CopilotAgent,
  "pi": PiAgent,
  "opencode": OpenCodeAgent,
  "openclaw": OpenClawAgent,
  "hermes": HermesAgent,
  "antigravity": AntigravityAgent,
  "cursor": CursorAgent,
  "windsurf": DevinAgent,
  "cline": ClineAgent,
};
