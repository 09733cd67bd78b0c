// Every file is opened by its real path, so the runtime's permission check also sees where a link leads.
import { basename, dirname, IS_WINDOWS, join } from "./path.ts";
import { decodeText, decodeUtf8, encodeText } from "./text.ts";

export interface FileFacts {
  kind: "file" | "folder" | "other";
  size: number;
  modified: number;
  mode: number;
}

const DEFAULT_READ_LIMIT = 16 << 20;
const OWNER_ONLY_FILE = 0o600;
const OWNER_ONLY_FOLDER = 0o700;

export function isMissing(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || (error as { code?: string })?.code === "ENOTDIR";
}

/** Undefined when the path leads nowhere, loops or is out of reach. */
export function realPath(path: string): string | undefined {
  try {
    return Deno.realPathSync(path);
  } catch {
    return undefined;
  }
}

/** Follows links. Undefined when the path leads nowhere, loops or is out of reach. */
export function factsOf(path: string): FileFacts | undefined {
  try {
    const { isFile, isDirectory, size, mtime, mode } = Deno.statSync(path);
    const kind = isFile ? "file" : isDirectory ? "folder" : "other";
    return { kind, size, modified: mtime?.getTime() ?? 0, mode: (mode ?? 0o666) & 0o7777 };
  } catch {
    return undefined;
  }
}

/** Tells a file or folder from a later one at the same path. Undefined where the file system keeps no birth times. */
export function birthOf(path: string): { stamp: string; at: number } | undefined {
  try {
    const { ino, birthtime } = Deno.statSync(path);
    const at = birthtime?.getTime();
    return at ? { stamp: `${ino} ${at}`, at } : undefined;
  } catch {
    return undefined;
  }
}

/** Changes when the file does. Empty when it is missing. */
export function stampOf(path: string): string {
  const facts = factsOf(path);
  return facts ? `${facts.modified}:${facts.size}` : "";
}

export function exists(path: string): boolean {
  return factsOf(path) !== undefined;
}

/** Where a symbolic link points, as written; undefined for anything else. */
export function linkTarget(path: string): string | undefined {
  try {
    return Deno.readLinkSync(path);
  } catch {
    return undefined;
  }
}

/** Unlike `exists`, it counts a link that leads nowhere. */
export function isThere(path: string): boolean {
  return exists(path) || linkTarget(path) !== undefined;
}

/** The names in a folder, sorted; none when it is missing. */
export function listFolder(path: string): string[] {
  try {
    return Array.from(Deno.readDirSync(path), (entry) => entry.name).sort();
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}

/** The text of the JSON files in a folder of our own. Links and FIFOs are passed over. */
export function readJsonFolder(path: string): string[] {
  const folder = realPath(path);
  const texts: string[] = [];
  for (const { name, isFile } of folder === undefined ? [] : Deno.readDirSync(folder)) {
    try {
      if (isFile && name.endsWith(".json")) texts.push(Deno.readTextFileSync(`${folder}/${name}`));
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
  }
  return texts;
}

export interface OpenFile {
  size: number;
  /** Up to `length` bytes from `offset`; fewer only at the end of the file. */
  read(offset: number, length: number): Uint8Array;
}

/** Undefined when the file is missing. Throws for a folder or a FIFO, which would block for ever. */
export function withFile<T>(path: string, use: (file: OpenFile) => T): T | undefined {
  let real: string;
  try {
    real = Deno.realPathSync(path);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
  const { isFile, size } = Deno.statSync(real);
  if (!isFile) throw new Error(`${path} is not a regular file`);
  const handle = Deno.openSync(real);
  try {
    return use({ size, read: (offset, length) => readAt(handle, offset, Math.min(length, size - offset)) });
  } finally {
    handle.close();
  }
}

function readAt(handle: Deno.FsFile, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(Math.max(length, 0));
  handle.seekSync(offset, Deno.SeekMode.Start);
  let filled = 0;
  while (filled < bytes.length) {
    const count = handle.readSync(bytes.subarray(filled));
    if (!count) break;
    filled += count;
  }
  return bytes.subarray(0, filled);
}

export function readBytes(path: string, limit: number = DEFAULT_READ_LIMIT): Uint8Array | undefined {
  return withFile(path, (file) => {
    if (file.size > limit) throw new Error(`${path} is ${file.size} bytes, over the limit of ${limit}`);
    return file.read(0, file.size);
  });
}

/** A file that a person has written. Undefined when it is missing; throws when its encoding is not one of ours. */
export function readText(path: string, limit?: number): string | undefined {
  const bytes = readBytes(path, limit);
  return bytes && decodeText(bytes, path);
}

/** A file that a program has written or will read as UTF-8, where one bad byte must not cost the rest. */
export function readUtf8(path: string, limit?: number): string | undefined {
  const bytes = readBytes(path, limit);
  return bytes && decodeUtf8(bytes);
}

export function makeFolder(path: string): void {
  Deno.mkdirSync(path, { recursive: true, mode: OWNER_ONLY_FOLDER });
}

export function makeTemporaryFolder(prefix: string): string {
  return Deno.realPathSync(Deno.makeTempDirSync({ prefix }));
}

function inRealFolder(path: string): string {
  const folder = dirname(path);
  const real = realPath(folder);
  if (real === undefined) makeFolder(folder);
  return join(real ?? Deno.realPathSync(folder), basename(path));
}

let survivesSizeLimit = IS_WINDOWS;

// A write past `ulimit -f` kills the process by default, and a host discards the answer of a hook that was killed.
// With a listener the write throws instead. It costs half a millisecond, so only a process that writes adds it.
function surviveSizeLimit(): void {
  if (!survivesSizeLimit) Deno.addSignalListener("SIGXFSZ", () => {});
  survivesSizeLimit = true;
}

/** Readers see the old content or the new, never a part. Makes the folder if need be. */
export function writeAtomically(path: string, content: string | Uint8Array, mode: number = OWNER_ONLY_FILE): void {
  surviveSizeLimit();
  const target = inRealFolder(path);
  const draft = `${target}.${Deno.pid}-${Math.random().toString(36).slice(2, 8)}.tmp`;
  try {
    Deno.writeFileSync(draft, typeof content === "string" ? encodeText(content) : content, { createNew: true, mode });
    Deno.renameSync(draft, target);
  } catch (error) {
    remove(draft);
    throw error;
  }
}

/** One write in append mode, so that lines from parallel processes do not interleave. */
export function appendText(path: string, text: string): void {
  surviveSizeLimit();
  const target = realPath(path) ?? inRealFolder(path);
  if (factsOf(target)?.kind === "other") throw new Error(`${path} is not a regular file`);
  Deno.writeFileSync(target, encodeText(text), { append: true, mode: IS_WINDOWS ? undefined : OWNER_ONLY_FILE });
}

/** For a file of our own. Linux shows an append page by page, but lets no change of mode overtake it. */
export function waitForWriters(path: string): void {
  try {
    if (!IS_WINDOWS) Deno.chmodSync(Deno.realPathSync(path), OWNER_ONLY_FILE);
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
}

/** False when another process moved it first. */
export function rename(from: string, to: string): boolean {
  try {
    Deno.renameSync(from, inRealFolder(to));
    return true;
  } catch (error) {
    if (isMissing(error)) return false;
    throw error;
  }
}

/** Removes a file, or a folder with all in it. False when it was missing. */
export function remove(path: string): boolean {
  try {
    Deno.removeSync(path, { recursive: true });
    return true;
  } catch (error) {
    if (isMissing(error)) return false;
    throw error;
  }
}
