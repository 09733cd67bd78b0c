import { join } from "../../platform/path.ts";
import type { Probe } from "../probe.ts";
import { hooksUnlessDisabled, readHostFiles } from "../shared/host_files.ts";
import { lifecycleProbe } from "../shared/lifecycle_probe.ts";
import { settingsFile } from "./setup.ts";

export const probe: Probe = {
  ...lifecycleProbe((messages, { session: sessionId, cwd }) =>
    messages.map(({ kind, text }) => (
      { sessionId, cwd, type: kind === "prompt" ? "user" : "assistant", message: { parts: [{ text }] } }
    )), "run_shell_command"),
  timeoutUnitMs: 1,
  folderVariable: "QWEN_PROJECT_DIR",
  findHooks: (_, folder) =>
    hooksUnlessDisabled(readHostFiles(settingsFile(), [join(folder, ".qwen", "settings.json")], { comments: true })),
};
