// The one way in which a conversation's entries are read, so that `rouse forget` and a project's boundary mean the same
// to every reader.
import type { Entry, Position } from "../core/entry.ts";
import type { Cursor, ReadOptions, Transcripts } from "../core/host.ts";
import { HOSTS } from "../hosts/table.ts";
import type { Conversation } from "./conversation.ts";
import { isJournal, readJournal } from "./journal.ts";
import { type Link, throughLinks } from "./links.ts";

/** How far a conversation has been read. Stored beside whatever was made of its entries. */
export interface Bookmark {
  cursor?: Cursor;
  /** Of the transcript's file. A longer file has news. */
  bytes: number;
  /** Set while the conversation is outside the project, where nothing is read. */
  outside?: boolean;
  /** Paths through these links are given by their real names. */
  links?: Link[];
  /** Entries up to this time were erased by `rouse forget`. */
  forgottenAt?: number;
  /** The host still has that part, so its later summaries are left out too. */
  hasForgottenPart?: boolean;
  /** Set when the middle of a long transcript was left out. What was read must then not be stored. */
  partial?: boolean;
}

export interface EntryOptions extends ReadOptions {
  /** Whether a working directory belongs to the project. Default: all do. */
  belongs?(cwd: string): boolean;
  /** From `copyDetector`. Whoever shows or stores what is read must give it. */
  isForgottenCopy?(entry: Entry, position: Position): boolean;
}

/** What a hook reads by itself; about a tenth of a second. */
export const HOOK_LIMIT = 16 << 20;

/** Visits what the transcript has gained, and moves the bookmark. False when there was nothing new, or no transcript. */
export async function readEntries(
  source: Pick<Conversation, "host" | "transcript">,
  bookmark: Bookmark,
  visit: (entry: Entry, position: Position) => "stop" | void,
  options: EntryOptions = {},
): Promise<boolean> {
  const read = isJournal(source.transcript) ? readJournal : (await transcriptsOf(source.host))?.read;
  const realName = (path: string) => throughLinks(bookmark.links ?? [], path);
  let isRestarted = false;
  // An entry without a time has that of the one before. What was added since the bookmark is newer than any erasure.
  let at = Infinity;
  const result = source.transcript === undefined
    ? undefined
    : read?.(source.transcript, bookmark.cursor, (entry, position) => {
      const isCopy = options.isForgottenCopy?.(entry, position) ?? false;
      if (entry.kind === "restart") [isRestarted, bookmark.outside, at] = [true, undefined, 0];
      if (entry.kind === "restart" || entry.kind === "rewind") return visit(entry, position);
      // Once inside, a conversation stays the project's, wherever its shell wanders.
      if (entry.kind === "place" && entry.cwd && bookmark.outside !== false) {
        bookmark.outside = !(options.belongs?.(realName(entry.cwd)) ?? true);
      }
      at = entry.at ?? at;
      const isForgotten = isCopy || (bookmark.forgottenAt !== undefined && at <= bookmark.forgottenAt) ||
        (entry.kind === "summary" && bookmark.hasForgottenPart === true);
      if (isForgotten && entry.kind !== "place") bookmark.hasForgottenPart = true;
      if (bookmark.outside || (isForgotten && entry.kind !== "place")) return "discard";
      if (entry.kind === "edit") return visit({ ...entry, paths: entry.paths.map(realName) }, position);
      const verdict = visit(
        entry.kind === "place" && entry.cwd ? { ...entry, cwd: realName(entry.cwd) } : entry,
        position,
      );
      return isForgotten ? "discard" : verdict;
    }, options);
  if (!result) return false;
  const hasNews = isRestarted || result.bytes !== bookmark.bytes;
  if (result.partial) bookmark.partial = true;
  else Object.assign(bookmark, { cursor: result.cursor, bytes: result.bytes });
  return hasNews;
}

export async function transcriptsOf(host: string): Promise<Transcripts | undefined> {
  return (await HOSTS.find(({ name }) => name === host)?.transcripts?.())?.transcripts;
}

/** The files that reading this conversation from its start needs. Call it before confinement. */
export async function filesOf({ host, transcript }: Pick<Conversation, "host" | "transcript">): Promise<string[]> {
  if (transcript === undefined) return [];
  try {
    return [transcript, ...(await transcriptsOf(host))?.alsoReads?.(transcript) ?? []];
  } catch {
    return [transcript]; // Reading it will say what is wrong with it.
  }
}
