// A conversation's passages on disk: a line that says whose they are, then a line for each. They outlive the host's
// transcript, so this is stored data. A file is replaced whole, with its bookmark.
import { factsOf, listFolder, readBytes, withFile, writeAtomically } from "../../platform/files.ts";
import { parseObject } from "../../platform/json.ts";
import { scanLines } from "../../platform/lines.ts";
import { join } from "../../platform/path.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import { FORMAT, isFromLaterRelease } from "../../state/store.ts";
import type { Conversation } from "../conversation.ts";
import type { Bookmark } from "../read.ts";
import type { Passage } from "./passages.ts";

export interface PassageHeader extends Conversation, Bookmark {
  /** Changes unless passages were only added, so that the index knows when it may append. */
  revision: string;
  count: number;
  title?: string;
  branch?: string;
  forkedFrom?: string;
  /** When the transcript was last written. */
  modified: number;
  /** Set once the host has no transcript of it. Retention counts from then. */
  isOrphan?: boolean;
}

export interface PassageFile {
  header: PassageHeader;
  /** Those from number `from` up to `to`. Throws a `DamagedPassages`. */
  slice(from?: number, to?: number): Passage[];
}

export class DamagedPassages extends Error {
  constructor(readonly conversation: string) {
    super(`The stored passages of ${conversation} are damaged. Run rouse index.`);
  }
}

const ENDING = ".passages";
const SIZE_LIMIT = 256 << 20;
const NEWLINE = 0x0a;

export function passagePath(home: Home, conversation: string): string {
  return join(home.state, "passages", conversation + ENDING);
}

export function conversationsWithPassages(home: Home): string[] {
  const folder = join(home.state, "passages");
  const names = factsOf(folder)?.kind === "folder" ? listFolder(folder) : [];
  return names.filter((name) => name.endsWith(ENDING)).map((name) => name.slice(0, -ENDING.length));
}

export function savePassages(home: Home, header: PassageHeader, passages: Passage[]): void {
  const path = passagePath(home, header.conversation);
  const lines = [{ format: FORMAT, ...header, count: passages.length }, ...passages];
  if (!isFromLaterRelease(path)) writeAtomically(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
}

/** Undefined when the file is missing or its first line is damaged. With `salvages`, other damaged lines are left out. */
export function openPassages(home: Home, conversation: string, salvages = false): PassageFile | undefined {
  const path = passagePath(home, conversation);
  const bytes = factsOf(path)?.kind === "file" ? readBytes(path, SIZE_LIMIT) : undefined;
  if (!bytes) return undefined;
  const ends: number[] = [];
  for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, end + 1)) ends.push(end);
  const header = headerIn(bytes.subarray(0, ends[0] ?? 0), conversation);
  return header && {
    header,
    slice(from = 0, to = Infinity) {
      const [start, end] = [Math.max(from, 0), Math.min(to, ends.length - 1)];
      const lines = start < end ? decodeUtf8(bytes.subarray(ends[start]! + 1, ends[end])).split("\n") : [];
      const passages = lines.map(parseObject).filter((line) => typeof line?.text === "string" && "kind" in line);
      const isWhole = passages.length === lines.length && header.count === ends.length - 1;
      if (!isWhole && !salvages) throw new DamagedPassages(conversation);
      return passages as unknown as Passage[];
    },
  };
}

export function loadHeader(home: Home, conversation: string): PassageHeader | undefined {
  const path = passagePath(home, conversation);
  let header: PassageHeader | undefined;
  if (factsOf(path)?.kind !== "file") return undefined;
  withFile(path, (file) =>
    scanLines(file, 0, file.size, (line) => {
      header = headerIn(line, conversation);
      return true;
    }));
  return header;
}

function headerIn(line: Uint8Array, conversation: string): PassageHeader | undefined {
  const { format, ...header } = parseObject(decodeUtf8(line)) ?? {};
  const isSound = format === FORMAT && header.conversation === conversation &&
    [header.session, header.host, header.worktree, header.repository].every((field) => typeof field === "string");
  return isSound ? header as unknown as PassageHeader : undefined;
}
