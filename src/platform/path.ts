// Plain `@std/path` reads `globalThis.process` on import, which costs half a start-up. These two do not.
import * as posix from "@std/path/posix";
import * as windows from "@std/path/windows";

export const IS_WINDOWS = Deno.build.os === "windows";

export const basename: (path: string) => string = IS_WINDOWS ? windows.basename : posix.basename;
export const dirname: (path: string) => string = IS_WINDOWS ? windows.dirname : posix.dirname;
export const isAbsolute: (path: string) => boolean = IS_WINDOWS ? windows.isAbsolute : posix.isAbsolute;
export const relative: (from: string, to: string) => string = IS_WINDOWS ? windows.relative : posix.relative;
/** The base must be absolute: a confined process may not ask for its working directory. */
export const resolve: (base: string, ...rest: string[]) => string = IS_WINDOWS ? windows.resolve : posix.resolve;

export function join(first: string, ...rest: string[]): string {
  if (IS_WINDOWS) return windows.join(first, ...rest);
  // Nearly every path that a hook makes needs no normalising, and the first call that does costs half a millisecond.
  const plain = [first === "/" ? "" : first, ...rest].join("/");
  const isNormal = first[0] === "/" && plain !== "" && !["//", "/./", "/../"].some((odd) => `${plain}/`.includes(odd));
  return isNormal ? plain : posix.join(first, ...rest);
}

/** The folder and all above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** Whether `path` is `folder` or below it. Both must be absolute and normalised. */
export function isWithin(folder: string, path: string, onWindows: boolean = IS_WINDOWS): boolean {
  const comparable = (text: string) => onWindows ? text.replaceAll("\\", "/").toLowerCase() : text;
  const parent = comparable(folder);
  const child = comparable(path);
  return child === parent || child.startsWith(parent.endsWith("/") ? parent : `${parent}/`);
}

/** `path` relative to `folder`, with forward slashes, if it is below it; otherwise unchanged. */
export function shortenWithin(folder: string, path: string): string {
  if (path.length <= folder.length || !isWithin(folder, path)) return path;
  const below = path.slice(folder.length).replace(/^[\\/]/, "");
  return IS_WINDOWS ? below.replaceAll("\\", "/") : below;
}
