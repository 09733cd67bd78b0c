import { AntigravityAgent } from "./antigravity.ts";
import { CursorAgent } from "./cursor.ts";
import { GeminiAgent } from "./gemini.ts";
import { HermesAgent } from "./hermes.ts";
import { ClaudeCodeAgent, CodexAgent } from "./lifecycle.ts";
import { OpenClawAgent } from "./openclaw.ts";

/** A simulated host for every adapter. */
export const AGENTS = {
  "claude-code": ClaudeCodeAgent,
  "codex": CodexAgent,
  "gemini-cli": GeminiAgent,
  "openclaw": OpenClawAgent,
  "hermes": HermesAgent,
  "antigravity": AntigravityAgent,
  "cursor": CursorAgent,
};
