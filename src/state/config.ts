import { readText } from "../platform/files.ts";
import { parseObject } from "../platform/json.ts";
import { messageOf } from "../platform/text.ts";
import { type Config, CONFIG_SHAPE, defaultConfig } from "./config_shape.ts";
import type { Home } from "./home.ts";
import { conform, type Misfit } from "./shape.ts";

export type { Config, ProjectEntry } from "./config_shape.ts";

export interface LoadedConfig {
  config: Config;
  /** Why the file as a whole is unusable. The config then holds the defaults. */
  unreadable?: string;
  /** Settings that were ignored, each named by file, line and field. */
  problems: string[];
}

export async function loadConfig(home: Home): Promise<LoadedConfig> {
  const path = home.configFile;
  try {
    const text = readText(path, 4 << 20) ?? "{}";
    // Most configs have no comments, and then no parser needs loading.
    const value = parseObject(text) ?? (await import("./jsonc.ts")).parseJsonc(path, text);
    const misfits: Misfit[] = [];
    const config = conform(value, CONFIG_SHAPE, defaultConfig(), misfits);
    const problems = misfits.length ? (await import("./jsonc.ts")).describeMisfits(path, text, misfits) : [];
    if (misfits[0]?.field.length === 0) return { config, unreadable: problems[0], problems: [] };
    return { config, problems };
  } catch (error) {
    const message = messageOf(error);
    return {
      config: defaultConfig(),
      unreadable: message.includes(path) ? message : `${path}: ${message}`,
      problems: [],
    };
  }
}
