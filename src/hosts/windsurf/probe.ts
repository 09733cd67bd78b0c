// The calls are Devin's. Cascade's file is only read.
import type { Probe } from "../probe.ts";
import { readHostFile, surveyOf } from "../shared/host_files.ts";
import { lifecycleCue, lifecycleProbe } from "../shared/lifecycle_probe.ts";
import { cascadeFile, devinFile } from "./setup.ts";

export const probe: Probe = {
  ...lifecycleProbe(() => [], "exec"),
  folderVariable: "DEVIN_PROJECT_DIR",
  compaction: (
    chat,
  ) => [lifecycleCue(chat, "PostCompaction", {}), lifecycleCue(chat, "PostToolUse", { tool_name: "read" })],
  refuses: ({ decision }) => decision === "block",
  survey: () => surveyOf([devinFile(), cascadeFile()].map((file) => readHostFile(file, { comments: true }))),
};
