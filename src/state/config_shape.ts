// Every key of config.jsonc, with its type and its default.
import { isAbsolute } from "../platform/path.ts";
import { type Shape, TEXT, TEXTS, wholeNumber, YES_OR_NO } from "./shape.ts";

export interface ProjectEntry {
  root?: string;
  rules?: string[];
  scope?: string;
  wake?: { onStart?: boolean };
}

/** A list of arguments, or a string for the shell. */
export type ConfiguredCommand = string | string[];

export interface Config {
  projects: Record<string, ProjectEntry>;
  reflexes: Record<string, boolean>;
  rules: { maxBytes: number };
  wake: { onStart: boolean };
  thread: { budget: number; retentionDays: number };
  guard: { protectedBranches: string[]; allow: string[]; ask: string[]; deny: string[]; off: string[] };
  router: Record<string, Record<string, string>>;
  update: { url?: string; versionFile?: string };
  heartbeat: { command?: ConfiguredCommand };
  drift: { command?: ConfiguredCommand };
  speech: { command?: ConfiguredCommand };
}

export function defaultConfig(): Config {
  return {
    projects: {},
    reflexes: {},
    rules: { maxBytes: 65_536 },
    wake: { onStart: false },
    thread: { budget: 6_000, retentionDays: 90 },
    guard: { protectedBranches: ["main", "master"], allow: [], ask: [], deny: [], off: [] },
    router: {},
    update: {},
    heartbeat: {},
    drift: {},
    speech: {},
  };
}

export const REFLEX_NAMES = ["rules", "thread", "briefing", "wake", "guard", "router", "voice", "update"] as const;

const FOLDER: Shape = {
  wanted: "an absolute path, or one that starts with ~/",
  fits: (value) => typeof value === "string" && (isAbsolute(value) || /^~($|[\\/])/.test(value)),
};
const COMMAND: Shape = {
  fields: {
    command: {
      wanted: "a command line, or a list of arguments",
      fits: (value) => TEXT.fits(value) || (TEXTS.fits(value) && (value as string[]).length > 0),
    },
  },
};
const WAKE: Shape = { fields: { onStart: YES_OR_NO } };

export const CONFIG_SHAPE: Shape = {
  fields: {
    $schema: TEXT,
    projects: { each: { fields: { root: FOLDER, rules: TEXTS, scope: TEXT, wake: WAKE } } },
    reflexes: { fields: Object.fromEntries(REFLEX_NAMES.map((name) => [name, YES_OR_NO])) },
    rules: { fields: { maxBytes: wholeNumber(1, 1 << 20) } },
    wake: WAKE,
    thread: { fields: { budget: wholeNumber(200, 100_000), retentionDays: wholeNumber(1, 36_500) } },
    guard: { fields: { protectedBranches: TEXTS, allow: TEXTS, ask: TEXTS, deny: TEXTS, off: TEXTS } },
    router: { each: { each: TEXT } },
    update: { fields: { url: TEXT, versionFile: TEXT } },
    heartbeat: COMMAND,
    drift: COMMAND,
    speech: COMMAND,
  },
};
