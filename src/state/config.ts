import { exists, readText, stampOf } from "../platform/files.ts";
import { parseObject } from "../platform/json.ts";
import { join } from "../platform/path.ts";
import { env, OS } from "../platform/system.ts";
import { type Config, CONFIG_SHAPE, defaultConfig } from "./config_shape.ts";
import type { Home } from "./home.ts";
import { conform, type Misfit } from "./shape.ts";
import { load, save } from "./store.ts";

export type { Config, ProjectEntry } from "./config_shape.ts";

export interface LoadedConfig {
  /** After a mistake in the file, this holds the safer reading of each setting that it may concern. */
  config: Config;
  /** Why the file as a whole is unusable. The config is then built on the last good one. */
  unreadable?: string;
  /** Other mistakes, each named by file, line and field. */
  problems: string[];
  /** Whether there is a file, and it has no mistake. */
  isGood?: boolean;
  /** Of the file, taken before it was read. */
  stamp?: string;
}

export const ADMIN_CONFIG_FILE: string = OS === "windows"
  ? join(env("ProgramData") ?? "C:\\ProgramData", "Rouse", "config.jsonc")
  : OS === "darwin"
  ? "/Library/Application Support/Rouse/config.jsonc"
  : "/etc/rouse/config.jsonc";

export async function loadConfig(home: Home, adminFile: string = ADMIN_CONFIG_FILE): Promise<LoadedConfig> {
  const own = { stamp: stampOf(home.configFile), ...await readConfig(home.configFile, () => lastGoodConfig(home)) };
  if (!exists(adminFile)) return own;
  const { config: { guard, ...rest }, unreadable, problems } = await readConfig(adminFile, () => undefined);
  // It can only add to the rail, so it names no command and switches nothing off.
  const { deny, ask, allow, off } = guard;
  // The default branches are the user's to change.
  const protectedBranches = unreadable || /protected/i.test(readText(adminFile) ?? "") ? guard.protectedBranches : [];
  const { guard: _, ...defaults } = defaultConfig();
  const hasMore = !unreadable && (allow.length + off.length > 0 || JSON.stringify(rest) !== JSON.stringify(defaults));
  const ignored = `${adminFile} can set only guard.deny, guard.ask and guard.protectedBranches; the rest is ignored`;
  return {
    ...own,
    config: { ...own.config, admin: { deny, ask, protectedBranches } },
    problems: [...own.problems, unreadable ?? [], problems, hasMore && problems.length === 0 ? ignored : []].flat(),
  };
}

async function readConfig(path: string, lastGood: () => Config | undefined): Promise<LoadedConfig> {
  let text: string | undefined;
  try {
    text = readText(path, 4 << 20);
  } catch (error) {
    return (await import("./config_mistakes.ts")).withoutFile(path, error, lastGood());
  }
  if (text === undefined) return { config: defaultConfig(), problems: [] };
  const config = plainConfig(text);
  if (config) return { config, problems: [], isGood: true };
  return (await import("./config_mistakes.ts")).readCarefully(path, text, lastGood);
}

/** Whoever has switched the thread off wants no conversation stored. */
export function isSearchOn({ reflexes }: Config): boolean {
  return reflexes.search !== false && reflexes.thread !== false;
}

/** Keeps the settings that must outlive a later mistake in the file. */
export function rememberConfig(home: Home, { config, isGood, stamp }: LoadedConfig): void {
  if (!isGood) return;
  const kept = { ...lastingPart(config), stamp };
  if (JSON.stringify(load(lastGoodFile(home))) !== JSON.stringify(kept)) save(lastGoodFile(home), kept);
}

/** A quicker look, by the file's time and size. Also true when there is nothing to remember. */
export function isRemembered(home: Home, { isGood, stamp }: LoadedConfig): boolean {
  return !isGood || load<{ stamp?: string }>(lastGoodFile(home))?.stamp === stamp;
}

/** Most configs are right and have no comments, and then no parser needs loading. */
function plainConfig(text: string): Config | undefined {
  const value = parseObject(text);
  if (!value) return undefined;
  const misfits: Misfit[] = [];
  const config = conform(value, CONFIG_SHAPE, defaultConfig(), misfits);
  // JSON.parse drops a repeated key without a word, and its colon with it.
  return misfits.length === 0 && text.split(":").length === JSON.stringify(value).split(":").length
    ? config
    : undefined;
}

// A hook can write to state/, so nothing that names a command or loosens the rail is taken from there.
function lastingPart({ projects, reflexes, rules, team, guard: { protectedBranches, ask, deny } }: Config): object {
  return { projects, reflexes, rules, team, guard: { protectedBranches, ask, deny } };
}

function lastGoodConfig(home: Home): Config | undefined {
  const complete = (value: object) => conform(value, CONFIG_SHAPE, defaultConfig(), []);
  try {
    const stored = load(lastGoodFile(home));
    return stored && complete(lastingPart(complete(stored)));
  } catch {
    return undefined;
  }
}

export function lastGoodFile(home: Home): string {
  return join(home.state, "last-good-config.json");
}
