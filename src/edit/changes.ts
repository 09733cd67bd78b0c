// Edits to other people's files, staged in memory so that one file that does not parse stops all of them.
import { exists, factsOf, linkTarget, readBytes, realPath } from "../platform/files.ts";
import { dirname, resolve } from "../platform/path.ts";
import { decodeText, encodeText, encodingOf } from "../platform/text.ts";
import type { Home } from "../state/home.ts";
import { JsonDocument } from "./json_document.ts";
import { type FileReceipt, loadReceipt, type Receipt } from "./receipt.ts";

export interface StagedFile {
  path: string;
  /** Where the bytes are, behind any links. */
  target: string;
  original?: Uint8Array;
  /** Undefined for a file that does not exist, before or after. */
  before?: string;
  after?: string;
}

export class Changes {
  readonly receipt: Receipt;
  /** Folders that hold only Rouse's own files, each with what to call it. A report names them and not their files. */
  readonly ownFolders = new Map<string, string>();
  /** False when the backups are about to be erased. */
  makesBackups = true;
  readonly #files = new Map<string, StagedFile>();

  constructor(readonly home: Home) {
    this.receipt = loadReceipt(home);
  }

  /** Where every file that was looked at lies. */
  get targets(): string[] {
    return [...this.#files.keys()];
  }

  /** The files whose content would change. */
  get pending(): StagedFile[] {
    return [...this.#files.values()].filter(({ before, after }) => before !== after);
  }

  /** The text as staged so far. */
  read(path: string): string | undefined {
    return this.#file(path).after;
  }

  /** Undefined deletes the file. */
  write(path: string, text: string | undefined): void {
    const file = this.#file(path);
    if (file.before === undefined && text !== undefined) this.receiptFor(path).created = true;
    file.after = text;
  }

  /** What is remembered about a file between an install and the uninstall. */
  receiptFor(path: string): FileReceipt {
    return this.receipt.files[path] ??= {};
  }

  /** `strict` refuses comments, for a host that would. A file that we created goes when it is empty again. */
  editJson<T>(path: string, options: { strict: boolean }, edit: (document: JsonDocument) => T): T {
    const text = this.read(path);
    const receipt = this.receiptFor(path);
    const isBlank = (options.strict ? text ?? "" : (text ?? "").replace(/^[ \t]*\/\/.*/gm, "")).trim() === "";
    const start = isBlank ? `${text ? text.replace(/[^\n]$/, "$&\n").trimStart() : ""}{}\n` : text!;
    const document = new JsonDocument(path, start, options.strict, receipt.emptied ??= {});
    const result = edit(document);
    if (document.text === start) return result;
    if (isBlank && text !== undefined) receipt.blank = text;
    if (document.text.replace(/\s/g, "") === "{}") {
      this.write(path, receipt.created ? undefined : receipt.blank ?? document.text);
      delete receipt.blank;
    } else this.write(path, document.text);
    return result;
  }

  #file(path: string): StagedFile {
    const target = targetOf(path);
    const staged = this.#files.get(target);
    if (staged) return staged;
    if (exists(path) && factsOf(path)?.kind !== "file") throw new Error(`${path} is not a regular file`);
    const original = readBytes(path);
    const before = original && decodeText(original, path);
    const file = { path, target, original, before, after: before };
    this.#files.set(target, file);
    return file;
  }
}

/** In the encoding that the file had, with its byte order mark if it had one. */
export function encodeLike({ original = new Uint8Array(), after = "" }: StagedFile): Uint8Array {
  const encoding = encodingOf(original);
  if (encoding === "utf-8") return encodeText(original[0] === 0xef && original[1] === 0xbb ? `\ufeff${after}` : after);
  const text = `\ufeff${after}`;
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++) {
    view.setUint16(index * 2, text.charCodeAt(index), encoding === "utf-16le");
  }
  return new Uint8Array(view.buffer);
}

const LINK_LIMIT = 40;

// A dangling link is followed too, so that writing makes its target and keeps the link.
function targetOf(path: string): string {
  let target = path;
  for (let hops = 0; hops < LINK_LIMIT; hops++) {
    const next = linkTarget(target);
    if (next === undefined) return realPath(target) ?? target;
    target = resolve(realPath(dirname(target)) ?? dirname(target), next);
  }
  throw new Error(`${path} is a loop of symbolic links`);
}
