// @ts-check
// Connects the plugin to OpenClaw. It fails open: there, a handler that throws would block the tool call or the run.
/** @import { Settings } from "../protocol.ts" */
/** @import { Api, Context, Events } from "./host.d.ts" */
import { Binary } from "./binary.js";
import { Lifecycle } from "./lifecycle.js";

/**
 * @param {Api} api
 * @param {Settings} settings
 */
export function register(api, settings) {
  const binary = new Binary(settings.command, api.logger);
  const lifecycle = new Lifecycle(api, settings, binary);
  const { warn } = binary;

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(event: Events[Name], context: Context) => unknown} handler
   * @param {{ timeoutMs: number }} [options]
   */
  function on(name, handler, options) {
    api.on(name, (event, context) => {
      try {
        const result = handler(event, context);
        return result instanceof Promise ? result.catch(warn) : result;
      } catch (error) {
        return warn(error);
      }
    }, options);
  }

  const afterOwnDeadline = { timeoutMs: (settings.slowSeconds + 5) * 1000 };
  on("before_prompt_build", (event, context) => lifecycle.prompt(event, context), afterOwnDeadline);
  on("before_agent_run", (_, context) => lifecycle.gate(context));
  on("before_tool_call", (event, context) => lifecycle.tool(event, context));
  on("before_message_write", ({ message }, context) => lifecycle.written(message, context));
  on("agent_end", (_, context) => lifecycle.runEnded(context));
  on("before_compaction", (_, context) => lifecycle.checkpoint(context));
  on("after_compaction", (event, context) => lifecycle.compacted(event, context));
  on("session_end", (event, context) => lifecycle.sessionEnded(event, context));
  on("subagent_spawned", (event, context) => lifecycle.spawned(event, context));
  // Unlike `before_reset`, these two are waited for.
  for (const action of ["new", "reset"]) {
    api.registerHook(`command:${action}`, (event) => lifecycle.reset(event).catch(warn), { name: `rouse-${action}` });
  }
}
