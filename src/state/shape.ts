// Checks a user's JSON against a declared shape. What does not fit is reported and left out; the rest is kept.
import { asObject, isObject } from "../platform/json.ts";

export interface Leaf {
  wanted: string;
  fits(value: unknown): boolean;
}

export type Shape = Leaf | { fields: Record<string, Shape> } | { each: Shape };

export interface Misfit {
  field: (string | number)[];
  /** For a value of the wrong type. */
  wanted?: string;
  /** For an unknown key: the keys that are valid there. */
  validKeys?: string[];
}

export const TEXT: Leaf = { wanted: "a string", fits: (value) => typeof value === "string" && value !== "" };
export const TEXTS: Leaf = {
  wanted: "a list of strings",
  fits: (value) => Array.isArray(value) && value.every(TEXT.fits),
};
export const YES_OR_NO: Leaf = { wanted: "true or false", fits: (value) => typeof value === "boolean" };

export function wholeNumber(least: number, most: number): Leaf {
  return {
    wanted: `a whole number from ${least} to ${most}`,
    fits: (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
  };
}

/** `value` laid over `defaults`, as far as it fits. `null` means "use the default". */
export function conform<T>(value: unknown, shape: Shape, defaults: T, misfits: Misfit[], field: string[] = []): T {
  if ("fits" in shape ? !shape.fits(value) : !isObject(value)) {
    misfits.push({ field, wanted: "wanted" in shape ? shape.wanted : "an object" });
    return defaults;
  }
  if ("fits" in shape) return value as T;
  const result = { ...asObject(defaults) };
  for (const [key, inner] of Object.entries(asObject(value))) {
    if (inner === null || key === "__proto__") continue;
    if ("fields" in shape && !Object.hasOwn(shape.fields, key)) {
      misfits.push({ field: [...field, key], validKeys: Object.keys(shape.fields) });
      continue;
    }
    const innerShape = "each" in shape ? shape.each : shape.fields[key]!;
    const innerDefault = Object.hasOwn(result, key) ? result[key] : undefined;
    const kept = conform(inner, innerShape, innerDefault, misfits, [...field, key]);
    if (kept !== undefined) result[key] = kept;
  }
  return result as T;
}
