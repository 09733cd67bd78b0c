// hooks/session_start.json: the pre-flight checks that a workspace registers.
import { asList, asObject, asText, isObject } from "../../platform/json.ts";
import type { Home } from "../../state/home.ts";
import { conform, type Leaf, type Misfit, TEXT, YES_OR_NO } from "../../state/shape.ts";
import { candidatePaths, problemsOf, readUserJson, type UserJson } from "./user_json.ts";

export interface PreflightCheck {
  name: string;
  command: string;
  args: string[];
  required: boolean;
  timeoutSeconds: number;
  /** Set when the entry does not say for certain what to run. Such a check fails without being run. */
  malformed?: boolean;
}

export interface CheckList {
  /** Undefined when there is no such file. */
  path?: string;
  checks: PreflightCheck[];
  problems: string[];
}

interface CheckEntry {
  name?: string;
  command: string;
  args: string[];
  required: boolean;
  timeout_seconds: number;
}

const DEFAULTS: CheckEntry = { command: "", args: [], required: false, timeout_seconds: 10 };
const LIST: Leaf = { wanted: "a list of checks", fits: Array.isArray };
const FIELDS: Record<keyof CheckEntry, Leaf> = {
  name: TEXT,
  command: TEXT,
  args: {
    wanted: "a list of strings",
    fits: (value) => Array.isArray(value) && value.every((word) => typeof word === "string"),
  },
  required: YES_OR_NO,
  timeout_seconds: { wanted: "a number above 0", fits: (value) => typeof value === "number" && value > 0 },
};

export function checkListPlaces(home: Home): string[] {
  return candidatePaths(home, "hooks", "session_start.json");
}

export async function loadChecks(home: Home): Promise<CheckList> {
  const json = await readUserJson(checkListPlaces(home));
  if (!json) return { checks: [], problems: [] };
  const misfits: Misfit[] = [];
  const { hooks } = conform(json.value, { fields: { hooks: LIST } }, { hooks: [] }, misfits);
  const checks = asList(hooks).flatMap((entry, index) => checkOf(entry, index, json, misfits) ?? []);
  return { path: json.path, checks, problems: await problemsOf(json, misfits) };
}

function checkOf(written: unknown, index: number, json: UserJson, misfits: Misfit[]): PreflightCheck | undefined {
  const own: Misfit[] = [];
  const { name, command, args, required, timeout_seconds } = conform(written, { fields: FIELDS }, DEFAULTS, own);
  const isWrong = (key: string) => own.some(({ field, wanted }) => wanted && field[0] === key);
  if (isObject(written) && !command && !isWrong("command")) own.push({ field: [], wanted: 'a check with a "command"' });
  misfits.push(...own.map((misfit) => ({ ...misfit, field: ["hooks", index, ...misfit.field] })));
  if (!isObject(written)) return undefined;
  return {
    name: name ?? (command || `check ${index + 1}`),
    command,
    args,
    // "true" in quotes counts as required: letting a failed check pass would be the worse mistake.
    required: required || asText(asObject(written).required)?.toLowerCase() === "true",
    timeoutSeconds: timeout_seconds,
    malformed: !command || isWrong("args") || json.isDamaged(["hooks", index]),
  };
}
