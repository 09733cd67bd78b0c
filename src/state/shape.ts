// Checks a user's JSON against a declared shape. What does not fit is reported and left out; the rest is kept.
import { asObject, isObject } from "../platform/json.ts";

export interface Leaf<T = unknown> {
  wanted: string;
  fits(value: unknown): boolean;
  default?: T;
  /** Removes harmless slips, such as a stray space, before the value is checked. */
  tidy?(value: unknown): unknown;
  /** The usable part of a value that does not fit. */
  rescue?(value: unknown): T | undefined;
  /**
   * The value to use while the file has a mistake that may concern this setting. `written` holds every value that
   * may have been meant for it, and `before` is its value when the file was last right, or else its default.
   */
  safer?(written: unknown[], before: T): T;
}

export type Shape = Leaf | { fields: Record<string, Shape> } | { each: Shape };

/** The type of a value of this shape. A field is optional unless it has a default. */
export type ValueOf<S> = S extends Leaf<infer T> ? T
  : S extends { each: infer Item } ? Record<string, ValueOf<Item>>
  : S extends { fields: infer F } ?
      & { [K in keyof F]?: ValueOf<F[K]> }
      & { [K in keyof F as F[K] extends { default: unknown } ? K : never]: ValueOf<F[K]> }
  : never;

export interface Misfit {
  field: (string | number)[];
  /** For a value of the wrong type. */
  wanted?: string;
  /** For an unknown key: the keys that are valid there. */
  validKeys?: string[];
}

export const TEXT: Leaf<string> = { wanted: "a string", fits: (value) => typeof value === "string" && value !== "" };
export const TEXTS: Leaf<string[]> = {
  wanted: "a list of strings, none of them empty",
  fits: (value) => Array.isArray(value) && value.every(TEXT.fits),
  tidy: (value) => Array.isArray(value) ? value.map((item) => typeof item === "string" ? item.trim() : item) : value,
  rescue: (value) => Array.isArray(value) && value.some(TEXT.fits) ? value.filter(TEXT.fits) : undefined,
};
export const YES_OR_NO: Leaf<boolean> = { wanted: "true or false", fits: (value) => typeof value === "boolean" };

export function wholeNumber(least: number, most: number): Leaf<number> {
  return {
    wanted: `a whole number from ${least} to ${most}`,
    fits: (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
  };
}

export function withDefault<T>(leaf: Leaf<T>, value: NoInfer<T>, safer?: Leaf<T>["safer"]): Leaf<T> & { default: T } {
  return { ...leaf, default: value, safer };
}

export function defaultsOf(shape: Shape): unknown {
  if ("fits" in shape) return Array.isArray(shape.default) ? [...shape.default] : shape.default;
  const fields = Object.entries("fields" in shape ? shape.fields : {});
  return Object.fromEntries(
    fields.map(([key, inner]) => [key, defaultsOf(inner)]).filter(([, value]) => value !== undefined),
  );
}

/** `value` laid over `defaults`, as far as it fits. `null` means "use the default". */
export function conform<T>(value: unknown, shape: Shape, defaults: T, misfits: Misfit[], field: string[] = []): T {
  if ("fits" in shape) {
    const tidied = shape.tidy?.(value) ?? value;
    if (shape.fits(tidied)) return tidied as T;
    misfits.push({ field, wanted: shape.wanted });
    return shape.rescue?.(tidied) as T | undefined ?? defaults;
  }
  if (!isObject(value)) {
    misfits.push({ field, wanted: "an object" });
    return defaults;
  }
  const result = { ...asObject(defaults) };
  for (const [key, inner] of Object.entries(value)) {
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
