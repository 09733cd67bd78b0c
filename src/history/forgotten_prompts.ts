// A fork begins with a copy of its parent's turns, and may not say whose they are. So `rouse forget` keeps a
// fingerprint of each prompt that it erases, by which the copies are known.
import type { Entry } from "../core/entry.ts";
import { exists } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { basename, dirname, join } from "../platform/path.ts";
import { loadFolder } from "../state/folder.ts";
import type { Home } from "../state/home.ts";
import { redact } from "../state/redact.ts";
import { save } from "../state/store.ts";
import type { Conversation } from "./conversation.ts";
import { readEntries } from "./read.ts";
import { forgottenAt, forgottenSessions, tombstonesFolder } from "./tombstones.ts";

/** The time and fingerprint of a prompt or of a host's summary, with which the fork of a compacted conversation opens. */
export type PromptMark = [at: number, fingerprint: string];

type TranscriptOwner = Pick<Conversation, "host" | "session" | "transcript">;

export interface ForgottenPrompts extends Pick<Conversation, "conversation" | "session"> {
  prompts: PromptMark[];
}

const COMPARED = 200;
/** By transcript, so that indexing a folder reads each once. */
const recovered = new Map<string, PromptMark[]>();

function folderOf(home: Home): string {
  return join(tombstonesFolder(home), "prompts");
}

export function markOf(entry: Entry): PromptMark | undefined {
  if (entry.kind !== "prompt" && entry.kind !== "summary") return undefined;
  return [entry.at ?? 0, fingerprint(redact(entry.text).slice(0, COMPARED))];
}

export async function promptsOf(source: TranscriptOwner, most: number = Infinity): Promise<PromptMark[]> {
  const marks: PromptMark[] = [];
  await readEntries(source, { bytes: 0 }, (entry) => {
    const mark = markOf(entry);
    if (mark) marks.push(mark);
    return marks.length >= most ? "stop" : undefined;
  }).catch(() => {});
  return marks;
}

export function saveForgottenPrompts(home: Home, { conversation, session, prompts }: ForgottenPrompts): void {
  save(join(folderOf(home), `${conversation}.json`), { session, prompts });
}

export function loadForgottenPrompts(home: Home): Pick<ForgottenPrompts, "session" | "prompts">[] {
  return loadFolder(folderOf(home));
}

/** The forgotten conversations without fingerprints, as format 1 left them, whose transcripts lie beside this one. */
export function unmarkedBeside(home: Home, { host, session: own, transcript }: TranscriptOwner) {
  if (!transcript || !basename(transcript).includes(own)) return [];
  return forgottenSessions(home, host).map((session) => ({
    conversation: `${host}_${session}`,
    host,
    session,
    transcript: join(dirname(transcript), basename(transcript).replace(own, session)),
  })).filter((each) => !exists(join(folderOf(home), `${each.conversation}.json`)) && exists(each.transcript));
}

/** Takes the fingerprints that `unmarkedBeside` lack from their transcripts. */
export async function recoverPrompts(home: Home, source: TranscriptOwner): Promise<ForgottenPrompts[]> {
  const found: ForgottenPrompts[] = [];
  for (const each of unmarkedBeside(home, source)) {
    if (!recovered.has(each.transcript)) recovered.set(each.transcript, await promptsOf(each));
    const erasedAt = forgottenAt(home, { conversation: each.conversation }) ?? 0;
    found.push({ ...each, prompts: recovered.get(each.transcript)!.filter(([at]) => at <= erasedAt) });
  }
  return found;
}
