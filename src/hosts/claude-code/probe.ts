import { hooksUnlessDisabled, readHostFiles, switchedOff } from "../shared/host_files.ts";
import { isSwitchedOff } from "../../state/home.ts";
import { asObject, isObject, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import { lifecycleProbe } from "../shared/lifecycle_probe.ts";
import type { Probe } from "../probe.ts";
import { sampleRecords } from "./sample.ts";
import { settingsFile } from "./setup.ts";

/** Common settings. One of the wrong type costs the whole file. */
const TYPES = {
  model: "string",
  permissions: "object",
  cleanupPeriodDays: "number",
  includeCoAuthoredBy: "boolean",
};

export const probe: Probe = {
  ...lifecycleProbe((entries, chat) => sampleRecords(entries, { ...chat, at: now() })),
  folderVariable: "CLAUDE_PROJECT_DIR",

  findHooks(_, folder) {
    const inProject = ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name));
    const files = readHostFiles(settingsFile(), inProject, { flawIn });
    const { hooks, findings } = hooksUnlessDisabled(files);
    // The last file that has the setting wins.
    const ownSwitch = files.findLast(({ settings }) => asObject(settings.env).ROUSE_OFF !== undefined);
    if (ownSwitch && isSwitchedOff(String(asObject(ownSwitch.settings.env).ROUSE_OFF))) {
      findings.push(switchedOff("env.ROUSE_OFF", ownSwitch.file));
    }
    return { hooks, findings };
  },
};

function flawIn(settings: JsonObject): string | undefined {
  for (const [key, type] of Object.entries(TYPES)) {
    const value = settings[key] ?? undefined;
    const found: string = typeof value;
    if (value === undefined || (type === "object" ? isObject(value) : found === type)) continue;
    return `"${key}" must be ${type === "object" ? "an" : "a"} ${type}`;
  }
}
