import type { Probe } from "../probe.ts";
import { lifecycleProbe } from "../shared/lifecycle_probe.ts";
import { pluginHooks } from "../shared/plugin_setup.ts";
import { plugin } from "./setup.ts";

export const probe: Probe = {
  ...lifecycleProbe((messages, { session, cwd }) => [
    { type: "session", id: session, cwd },
    ...messages.map(({ kind, text }) => (
      { type: "message", message: { role: kind === "prompt" ? "user" : "assistant", content: [{ text }] } }
    )),
  ], "bash"),
  findHooks: (reader) => pluginHooks(plugin, reader),
};
