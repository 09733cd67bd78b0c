import type { Probe } from "../probe.ts";
import { lifecycleCue, lifecycleProbe } from "../shared/lifecycle_probe.ts";
import { pluginSurvey } from "../shared/plugin_setup.ts";
import { plugin } from "./setup.ts";

export const probe: Probe = {
  ...lifecycleProbe(() => [], "bash"),
  turn: (chat, prompt, text) => [
    lifecycleCue(chat, "UserPromptSubmit", { prompt }),
    lifecycleCue(chat, "Stop", { last_assistant_message: text, steps: [{ type: "reply", text }] }),
  ],
  survey: (reader) => pluginSurvey(plugin, reader),
};
