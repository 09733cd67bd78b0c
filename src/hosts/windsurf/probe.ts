// The calls are Devin's. Cascade's file is only read.
import type { Probe } from "../probe.ts";
import { hooksUnlessDisabled, readHostFile } from "../shared/host_files.ts";
import { lifecycleProbe, mockLifecycle } from "../shared/lifecycle_probe.ts";
import { cascadeFile, devinFile } from "./setup.ts";

export const probe: Probe = {
  ...lifecycleProbe(() => [], "exec"),
  folderVariable: "DEVIN_PROJECT_DIR",
  compaction: (chat) => [
    mockLifecycle(chat, "PostCompaction", {}),
    mockLifecycle(chat, "PostToolUse", { tool_name: "read" }),
  ],
  refuses: ({ decision }) => decision === "block",
  findHooks: () =>
    hooksUnlessDisabled([devinFile(), cascadeFile()].map((file) => readHostFile(file, { comments: true }))),
};
