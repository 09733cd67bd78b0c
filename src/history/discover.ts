// Finds transcripts in the hosts' folders, and tells which host wrote a file.
import type { Transcripts } from "../core/host.ts";
import { HOSTS } from "../hosts/table.ts";
import { parseObject } from "../platform/json.ts";
import { scanLines } from "../platform/lines.ts";
import { PACKED_HEAD, withUnpacked } from "../platform/packed.ts";
import { basename } from "../platform/path.ts";
import { decodeUtf8 } from "../platform/text.ts";
import { childrenOf, walk } from "../platform/walk.ts";
import type { PlaceEntry } from "../core/entry.ts";
import { conversationKey } from "../state/marks.ts";
import { transcriptsOf } from "./read.ts";

export interface TranscriptFile {
  conversation: string;
  host: string;
  session: string;
  path: string;
  size: number;
  modified: number;
}

const DEPTH_LIMIT = 6;
/** Such as the transcripts of subagents and the saved output of tools. */
const DATA_FILE = /\.(?:jsonl?|txt)$/;
/** What is looked for is nearly always in the first few lines, but a screenshot may be among them. */
const HEAD_LIMIT = 64 << 20;

async function transcriptReaders(): Promise<{ host: string; transcripts: Transcripts }[]> {
  const readers = [];
  for (const row of HOSTS) if (row.transcripts) readers.push({ host: row.name, ...await row.transcripts() });
  return readers;
}

export async function transcriptFolders(): Promise<string[]> {
  return (await transcriptReaders()).flatMap(({ transcripts }) => transcripts.folders());
}

/** Every host's transcripts, newest first, and only the newest file of each conversation. Opens none of them. */
export async function findTranscripts(
  isWanted: (conversation: string) => boolean = () => true,
): Promise<TranscriptFile[]> {
  const found: TranscriptFile[] = [];
  for (const { host, transcripts } of await transcriptReaders()) {
    const named = new Map<string, Pick<TranscriptFile, "conversation" | "session">>();
    // A stat of each file would take most of the time, so files are filtered by name first.
    const isWorthALook = (path: string) => {
      const session = transcripts.sessionOf(path);
      if (!session) return !DATA_FILE.test(path);
      const conversation = conversationKey(host, session);
      if (isWanted(conversation)) named.set(path, { conversation, session });
      return named.has(path);
    };
    const list = (folder: string) => childrenOf(folder).filter(isWorthALook);
    for (const folder of transcripts.folders()) {
      for (const { path, facts: { kind, size, modified } } of walk(folder, { depth: DEPTH_LIMIT, list })) {
        const { conversation, session } = named.get(path) ?? {};
        if (kind === "file" && conversation && session) {
          found.push({ conversation, host, session, path, size, modified });
        }
      }
    }
  }
  // A later file of one conversation has the longer or the later name.
  found.sort((a, b) => b.modified - a.modified || (basename(a.path) < basename(b.path) ? 1 : -1));
  const newest = new Map<string, TranscriptFile>();
  for (const file of found) if (!newest.has(file.conversation)) newest.set(file.conversation, file);
  return [...newest.values()];
}

/** Where a transcript says that it began. */
export async function startingPlace(host: string, path: string): Promise<PlaceEntry | undefined> {
  let place: PlaceEntry | undefined;
  (await transcriptsOf(host))?.read(path, undefined, (entry) => {
    if (entry.kind !== "place" || entry.cwd === undefined) return;
    place = entry;
    return "stop";
  }, { limit: HEAD_LIMIT, startOnly: true });
  return place;
}

/** The host that wrote a file. Undefined for one that is no transcript. */
export async function writerOf(path: string): Promise<string | undefined> {
  const readers = await transcriptReaders();
  let host: string | undefined;
  withUnpacked(path, (file) =>
    scanLines(file, 0, Math.min(HEAD_LIMIT, file.size), (line) => {
      const record = parseObject(decodeUtf8(line));
      host = record && readers.find(({ transcripts }) => transcripts.recognises(record))?.host;
      return host !== undefined;
    }), PACKED_HEAD);
  return host;
}
