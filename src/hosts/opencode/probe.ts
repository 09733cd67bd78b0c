import type { Probe } from "../probe.ts";
import { lifecycleProbe, mockLifecycle } from "../shared/lifecycle_probe.ts";
import { pluginHooks } from "../shared/plugin_setup.ts";
import { plugin } from "./setup.ts";

export const probe: Probe = {
  ...lifecycleProbe(() => [], "bash"),
  turn: (chat, prompt, text) => [
    mockLifecycle(chat, "UserPromptSubmit", { prompt }),
    mockLifecycle(chat, "Stop", { last_assistant_message: text, steps: [{ type: "reply", text }] }),
  ],
  findHooks: (reader) => pluginHooks(plugin, reader),
};
