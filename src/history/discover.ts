// Finds transcripts in the hosts' folders, and tells which host wrote a file.
import type { Transcripts } from "../core/host.ts";
import { HOSTS } from "../hosts/table.ts";
import { factsOf, listFolder, withFile } from "../platform/files.ts";
import { type JsonObject, parseObject } from "../platform/json.ts";
import { scanLines } from "../platform/lines.ts";
import { join } from "../platform/path.ts";
import { decodeUtf8 } from "../platform/text.ts";
import type { Entry } from "../core/entry.ts";

export interface TranscriptFile {
  host: string;
  session: string;
  path: string;
  size: number;
  modified: number;
}

export type Place = Extract<Entry, { kind: "place" }>;

const DEPTH_LIMIT = 5;
/** Tried in turn: what is looked for is nearly always in the first few lines. */
const HEAD_SIZES = [64 << 10, 16 << 20];

export async function transcriptReaders(): Promise<{ host: string; transcripts: Transcripts }[]> {
  const readers = [];
  for (const row of HOSTS) if (row.transcripts) readers.push({ host: row.name, ...await row.transcripts() });
  return readers;
}

export async function transcriptFolders(): Promise<string[]> {
  return (await transcriptReaders()).flatMap(({ transcripts }) => transcripts.folders());
}

/** Of every host, newest first. Opens none of them. */
export async function findTranscripts(): Promise<TranscriptFile[]> {
  const found: TranscriptFile[] = [];
  for (const { host, transcripts } of await transcriptReaders()) {
    const visit = (path: string, depth: number) => {
      const facts = factsOf(path);
      const session = facts?.kind === "file" ? transcripts.sessionOf(path) : undefined;
      if (facts && session) found.push({ host, session, path, size: facts.size, modified: facts.modified });
      if (facts?.kind !== "folder" || depth > DEPTH_LIMIT) return;
      for (const name of listFolder(path)) visit(join(path, name), depth + 1);
    };
    for (const folder of transcripts.folders()) visit(folder, 0);
  }
  return found.sort((a, b) => b.modified - a.modified);
}

/** Where a transcript says that it began. */
export function placeOf(path: string, transcripts: Transcripts): Place | undefined {
  return firstInHead(
    path,
    (record) =>
      transcripts.read(record, {}).find((entry): entry is Place => entry.kind === "place" && entry.cwd !== undefined),
  );
}

/** Undefined for a file that is no transcript. */
export async function identifyTranscript(
  path: string,
): Promise<{ host: string; transcripts: Transcripts } | undefined> {
  const readers = await transcriptReaders();
  return firstInHead(path, (record) => readers.find(({ transcripts }) => transcripts.recognises(record)));
}

function firstInHead<T>(path: string, pick: (record: JsonObject) => T | undefined): T | undefined {
  return withFile(path, (file) => {
    let picked: T | undefined;
    let cursor = 0;
    for (const size of HEAD_SIZES) {
      cursor = scanLines(file, cursor, Math.min(size, file.size), (line) => {
        const record = picked === undefined ? parseObject(decodeUtf8(line)) : undefined;
        if (record) picked = pick(record);
      });
      if (picked !== undefined) break;
    }
    return picked;
  });
}
