// The marketplace and the plugin for Claude Code and Codex, made from the tables that `install` uses.
import { wiringFor } from "../../src/commands/install/wiring.ts";
import { setup as claudeCode } from "../../src/hosts/claude-code/setup.ts";
import { setup as codex } from "../../src/hosts/codex/setup.ts";
import type { Wiring } from "../../src/hosts/setup.ts";
import { VERSION } from "../../src/platform/version.ts";
import { defaultConfig } from "../../src/state/config_shape.ts";
import { findHome } from "../../src/state/home.ts";

const FOLDER = "plugins/rouse";
const AUTHOR = { name: "The Rouse authors" };
const description =
  "Brings back an agent's rules and its place after a compaction, /clear, a crash or a change of agent, " +
  "and stops destructive shell commands. Needs the rouse executable on PATH.";

/** By path in the repository. */
export async function pluginFiles(): Promise<Record<string, string>> {
  const choices = { binary: "rouse", named: false, mcp: false, resident: false, directives: false, skills: false };
  const wiring: Wiring = {
    ...wiringFor({ home: findHome("/"), config: defaultConfig(), projects: [] }, choices),
    portable: "plugin",
    homeArguments: [],
    // It knows no project, so long rules follow in pages.
    layout: () => Promise.resolve({}),
  };
  const manifest = (hooks: string) => ({
    name: "rouse",
    version: VERSION,
    description,
    author: AUTHOR,
    license: "MIT",
    hooks,
  });
  const documents = {
    ".claude-plugin/marketplace.json": {
      name: "rouse",
      description: "The Rouse plugin for Claude Code and Codex",
      owner: AUTHOR,
      plugins: [{ name: "rouse", source: `./${FOLDER}`, description }],
    },
    [`${FOLDER}/.claude-plugin/plugin.json`]: manifest("./hooks/claude-code.json"),
    [`${FOLDER}/.codex-plugin/plugin.json`]: manifest("./hooks/codex.json"),
    [`${FOLDER}/hooks/claude-code.json`]: await claudeCode.print(wiring),
    [`${FOLDER}/hooks/codex.json`]: await codex.print(wiring),
  };
  return Object.fromEntries(
    Object.entries(documents).map(([path, value]) => [path, `${JSON.stringify(value, null, 2)}\n`]),
  );
}
