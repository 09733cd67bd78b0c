// The two JSON files of a wake. Whatever is wrong in one is reported by line and field, and the rest is used.
import { whyUnreadable } from "../../platform/document.ts";
import { readText } from "../../platform/files.ts";
import { parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { inUserHome, userHome } from "../../platform/system.ts";
import type { Home } from "../../state/home.ts";
import type { Misfit } from "../../state/shape.ts";

export interface UserJson {
  path: string;
  text: string;
  value: unknown;
  /** Why the file, or a part of it, could not be read. */
  faults: string[];
  /** Whether a syntax error lies inside this field, so that its value may not be what was meant. */
  isDamaged(field: (string | number)[]): boolean;
}

const SIZE_LIMIT = 1 << 20;

/** The path in Rouse's home, then the one in Co-Dialectic's. */
export function candidatePaths(home: Home, ...name: string[]): string[] {
  return [join(home.root, ...name), ...(userHome() ? [inUserHome(".codialectic", ...name)] : [])];
}

/** The first of these files that is there. Never throws. */
export async function readUserJson(places: string[]): Promise<UserJson | undefined> {
  for (const path of places) {
    const sound = { path, text: "", value: {}, faults: [], isDamaged: () => false };
    try {
      const text = readText(path, SIZE_LIMIT);
      if (text === undefined) continue;
      const plain = parseObject(text);
      if (plain) return { ...sound, text, value: plain };
      const { readJsonc } = await import("../../state/jsonc.ts");
      const { value = {}, fault, faultyField, isDamaged } = readJsonc(path, text);
      const where = faultyField ? ` at "${faultyField}"` : "";
      return { path, text, value, isDamaged, faults: fault ? [fault + where] : [] };
    } catch (error) {
      const why = whyUnreadable(error);
      return { ...sound, faults: [why.includes(path) ? why : `${path}: ${why}`] };
    }
  }
}

/** Other tools keep their own keys in these files, so an unknown key counts only when it looks like a slip. */
export async function problemsOf(json: UserJson, misfits: Misfit[]): Promise<string[]> {
  if (misfits.length === 0) return json.faults;
  const { nearest } = await import("../../platform/suggest.ts");
  const told = misfits.filter(({ wanted, field, validKeys = [] }) => wanted || nearest(`${field.at(-1)}`, validKeys));
  if (told.length === 0) return json.faults;
  return [...json.faults, ...(await import("../../state/jsonc.ts")).describeMisfits(json.path, json.text, told)];
}
