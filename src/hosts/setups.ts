// What commands need of each host. It is kept apart from table.ts, so that the hook program holds no installer.
import type { HostName } from "./host.ts";
import type { Places } from "./places.ts";
import type { Probe } from "./probe.ts";
import type { Setup } from "./setup.ts";
import { HOSTS } from "./table.ts";

interface SetupRow {
  setup(): Promise<{ setup: Setup; places: Places }>;
  /** For `doctor`. */
  probe(): Promise<{ probe: Probe }>;
}

export const SETUPS: Record<HostName, SetupRow> = {
  "claude-code": {
    setup: () => import("./claude-code/setup.ts"),
    probe: () => import("./claude-code/probe.ts"),
  },
  "codex": {
    setup: () => import("./codex/setup.ts"),
    probe: () => import("./codex/probe.ts"),
  },
  "gemini-cli": {
    setup: () => import("./gemini-cli/setup.ts"),
    probe: () => import("./gemini-cli/probe.ts"),
  },
  "qwen-code": {
    setup: () => import("./qwen-code/setup.ts"),
    probe: () => import("./qwen-code/probe.ts"),
  },
  "copilot-cli": {
    setup: () => import("./copilot-cli/setup.ts"),
    probe: () => import("./copilot-cli/probe.ts"),
  },
  "pi": {
    setup: () => import("./pi/setup.ts"),
    probe: () => import("./pi/probe.ts"),
  },
  "opencode": {
    setup: () => import("./opencode/setup.ts"),
    probe: () => import("./opencode/probe.ts"),
  },
  "openclaw": {
    setup: () => import("./openclaw/setup.ts"),
    probe: () => import("./openclaw/probe.ts"),
  },
  "hermes": {
    setup: () => import("./hermes/setup.ts"),
    probe: () => import("./hermes/probe.ts"),
  },
  "antigravity": {
    setup: () => import("./antigravity/setup.ts"),
    probe: () => import("./antigravity/probe.ts"),
  },
  "cursor": {
    setup: () => import("./cursor/setup.ts"),
    probe: () => import("./cursor/probe.ts"),
  },
  "windsurf": {
    setup: () => import("./windsurf/setup.ts"),
    probe: () => import("./windsurf/probe.ts"),
  },
  "cline": {
    setup: () => import("./cline/setup.ts"),
    probe: () => import("./cline/probe.ts"),
  },
};

export const HOST_NAMES: string[] = HOSTS.map(({ name }) => name);
