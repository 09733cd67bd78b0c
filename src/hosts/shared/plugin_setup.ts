// For a host that has plugins in place of command hooks: one file, which calls the executable.
import { fault } from "../../core/finding.ts";
import type { Changes } from "../../edit/changes.ts";
import { asList, asObject, parseObject } from "../../platform/json.ts";
import type { FoundHooks } from "../probe.ts";
import type { Wiring } from "../setup.ts";
import { hookWords, lifecycleSeconds, SIGNATURE } from "./entries.ts";
import { toolNamesFor } from "./hook_groups.ts";
import type { Edits } from "./json_setup.ts";
import client from "./plugin_client.js" with { type: "text" };

export interface Plugin {
  host: string;
  file(): string;
  /** A module that exports `connect(what the host passes to a plugin, hook client)`. */
  source: string;
  toolNames: Record<string, string[]>;
  /** What makes a running host load it. */
  reload: string;
}

export function pluginSetup(plugin: Plugin): Edits {
  const isOurs = (changes: Changes) => changes.read(plugin.file())?.startsWith(SIGNATURE);
  return {
    install(wiring, changes) {
      if (isOurs(changes) === false) throw new Error(`${plugin.file()} is not Rouse's. Rename it, and install again`);
      const text = pluginText(plugin, wiring);
      const isNew = text !== changes.read(plugin.file());
      changes.write(plugin.file(), text);
      return isNew ? [plugin.reload] : [];
    },
    uninstall(changes) {
      if (isOurs(changes)) changes.write(plugin.file(), undefined);
      return [];
    },
    print: (wiring) => ({ [plugin.file()]: pluginText(plugin, wiring) }),
  };
}

/** The calls that the installed file makes, as hooks. */
export function pluginHooks(plugin: Plugin, reader: Changes): FoundHooks {
  const file = plugin.file();
  const text = reader.read(file);
  if (!text?.startsWith(SIGNATURE)) return { hooks: [], findings: [] };
  const { command: words, seconds, tools } = parseObject(/^const settings = (.*);$/m.exec(text)?.[1] ?? "") ?? {};
  const [command, ...args] = asList(words);
  const hooks = Object.entries(command ? asObject(seconds) : {}).map(([event, timeout]) => (
    { file, event, matcher: event === "PreToolUse" ? asList(tools).join("|") : "", entry: { command, args, timeout } }
  ));
  const cut = fault(`The plugin ${file} has been cut short.`, `Run rouse install ${plugin.host}.`);
  return { hooks, findings: /^export default /m.test(text) ? [] : [cut] };
}

function pluginText({ host, source, toolNames }: Plugin, wiring: Wiring): string {
  const settings = {
    command: hookWords(wiring, host),
    seconds: lifecycleSeconds(wiring),
    tools: toolNamesFor(wiring.tools, toolNames),
  };
  // A host may take every export for a plugin.
  const modules = [client, source].map((text) => text.replace(/^export /gm, "")).join("\n");
  return `${SIGNATURE}, which also replaces it; rouse uninstall removes it.
const settings = ${JSON.stringify(settings)};

${modules}
export default (host) => connect(host, hookClient(settings));
`;
}
