// Every setting of config.jsonc, declared once: its type, its default, and its safer reading after a mistake.
import { exists } from "../platform/files.ts";
import { isAbsolute } from "../platform/path.ts";
import { expandHome } from "../platform/system.ts";
import {
  defaultsOf,
  type Leaf,
  type Shape,
  TEXT,
  TEXTS,
  type ValueOf,
  wholeNumber,
  withDefault,
  YES_OR_NO,
} from "./shape.ts";

/** A list of arguments, or a string for the shell. */
export type ConfiguredCommand = string | string[];

const COMMAND: Leaf<ConfiguredCommand> = {
  wanted: "a command line, or a list of arguments",
  fits: (value) => TEXT.fits(value) || (TEXTS.fits(value) && (value as string[]).length > 0),
};
const FOLDER: Leaf<string> = {
  wanted: "an absolute path, or one that starts with ~/",
  fits: (value) => typeof value === "string" && (isAbsolute(value) || /^~($|[\\/])/.test(value)),
  // A folder's name can really end in a space.
  tidy: (value) =>
    typeof value === "string" && value !== value.trim() && !exists(expandHome(value)) ? value.trim() : value,
};

const saysYes = (value: unknown) => /^(?:true|yes|on|1)$/i.test(String(value).trim());
const saysNo = (value: unknown) => /^(?:false|no|off|0)$/i.test(String(value).trim());

/** For a reflex that stores text, runs a command or uses the network. */
const OFF_IN_DOUBT: Leaf<boolean> = {
  ...YES_OR_NO,
  safer: (written, before) => written.length ? written.every(saysYes) : before !== false,
};
/** For a reflex that only reads. */
const AS_MEANT: Leaf<boolean> = {
  ...YES_OR_NO,
  safer: (written, before) => written.length ? !written.some(saysNo) : before !== false,
};
const ON_IN_DOUBT: Leaf<boolean> = { ...YES_OR_NO, safer: () => true };

/** For a list that protects: every entry that can be made out, and those that it had before. */
function allEntries(written: unknown[], before: string[]): string[] {
  const entries = written.flat().map((entry) => Array.isArray(entry) ? entry.join(" ") : entry);
  const texts = entries.filter((entry) => typeof entry === "string").map((entry) => entry.trim()).filter(Boolean);
  return [...new Set([...before, ...texts])];
}

/** In the order in which the reflexes run. */
const REFLEXES = {
  rules: AS_MEANT,
  thread: OFF_IN_DOUBT,
  search: OFF_IN_DOUBT,
  briefing: OFF_IN_DOUBT,
  wake: OFF_IN_DOUBT,
  fixes: AS_MEANT,
  guard: ON_IN_DOUBT,
  router: AS_MEANT,
  voice: OFF_IN_DOUBT,
  update: OFF_IN_DOUBT,
};

export const SETTINGS = {
  projects: {
    each: { fields: { root: FOLDER, rules: TEXTS, scope: TEXT, wake: { fields: { onStart: YES_OR_NO } } } },
  },
  reflexes: { fields: REFLEXES as Record<string, Leaf<boolean>> },
  rules: { fields: { maxBytes: withDefault(wholeNumber(1, 1 << 20), 65_536) } },
  wake: { fields: { onStart: withDefault(YES_OR_NO, false) } },
  thread: {
    fields: {
      budget: withDefault(wholeNumber(200, 100_000), 6_000),
      /** `Infinity` while the setting is unreadable, so that nothing is old enough to erase. */
      retentionDays: withDefault(wholeNumber(1, 36_500), 90, () => Infinity),
    },
  },
  guard: {
    fields: {
      protectedBranches: withDefault(TEXTS, ["main", "master"], allEntries),
      allow: withDefault(TEXTS, []),
      ask: withDefault(TEXTS, [], allEntries),
      deny: withDefault(TEXTS, [], allEntries),
      off: withDefault(TEXTS, []),
    },
  },
  mcp: { fields: { allProjects: withDefault(YES_OR_NO, false) } },
  team: { fields: { declined: withDefault(TEXTS, [], allEntries) } },
  router: { each: { each: TEXT } },
  update: { fields: { url: TEXT, versionFile: TEXT } },
  heartbeat: { fields: { command: COMMAND } },
  drift: { fields: { command: COMMAND } },
  speech: { fields: { command: COMMAND } },
} satisfies Record<string, Shape>;

export type Config = { [Group in keyof typeof SETTINGS]: ValueOf<typeof SETTINGS[Group]> } & {
  /** From the administrator's file, if there is one. No setting of the user's weakens these. */
  admin?: AdminRules;
};
type AdminRules = Record<"deny" | "ask" | "protectedBranches", string[]>;
export type ProjectEntry = Config["projects"][string];

export const CONFIG_SHAPE: Shape = { fields: { $schema: TEXT, ...SETTINGS } };
export const REFLEX_NAMES = Object.keys(REFLEXES) as readonly (keyof typeof REFLEXES)[];

export function defaultConfig(): Config {
  return defaultsOf(CONFIG_SHAPE) as Config;
}
