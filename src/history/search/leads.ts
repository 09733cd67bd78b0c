// Where conversations can be read: the hosts' transcripts, and the threads that Rouse stores without one.
import { UsageError } from "../../platform/errors.ts";
import { exists, factsOf, realPath } from "../../platform/files.ts";
import { basename, isWithin, resolve } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import { plural } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import { conversationKey } from "../../state/marks.ts";
import { findTranscripts, identifyTranscript, placeOf, transcriptReaders } from "../discover.ts";
import { isJournal } from "../journal.ts";
import { type Identity, loadThread, storedConversations, threadFile } from "../thread.ts";

/** A file that holds a conversation. Nothing in it has been read yet. */
export interface Trace {
  conversation: string;
  path: string;
  size: number;
  modified: number;
  /** Whether Rouse stores a thread of it. */
  stored: boolean;
  /** Both are absent where the stored thread is all there is. */
  host?: string;
  session?: string;
}

/** Enough to open a conversation, and to tell whose it is. */
export interface Lead extends Pick<Identity, "conversation" | "host" | "session" | "transcript"> {
  /** Where it began; for a stored thread, its worktree. */
  folder?: string;
  /** Only for a stored thread. */
  repository?: string;
  /** Set on a file outside the hosts' folders. */
  imported?: boolean;
}

const MATCHES_SHOWN = 20;

/** Newest first. */
export async function findTraces(home: Home): Promise<Trace[]> {
  const stored = new Set(storedConversations(home));
  const traces: Trace[] = (await findTranscripts()).map((file) => {
    const conversation = conversationKey(file.host, file.session);
    return { ...file, conversation, stored: stored.has(conversation) };
  });
  for (const { conversation } of traces) stored.delete(conversation);
  for (const conversation of stored) {
    const path = threadFile(home, conversation);
    const facts = factsOf(path);
    if (facts?.kind !== "file") continue;
    traces.push({ conversation, path, size: facts.size, modified: facts.modified, stored: true });
  }
  return traces.sort((a, b) => b.modified - a.modified);
}

export async function leadOf(home: Home, trace: Trace): Promise<Lead | undefined> {
  const { conversation, host, session, path } = trace;
  const stored = trace.stored ? storedLead(home, conversation) : undefined;
  if (host === undefined || session === undefined) return stored;
  if (stored) return { ...stored, transcript: path };
  const { transcripts } = (await transcriptReaders()).find((reader) => reader.host === host)!;
  return { conversation, host, session, transcript: path, folder: placeOf(path, transcripts)?.cwd };
}

export function storedLead(home: Home, conversation: string): Lead | undefined {
  const thread = loadThread(home, conversation);
  if (!thread) return undefined;
  const { host, session, transcript, worktree, repository } = thread;
  return { conversation, host, session, transcript, folder: worktree, repository };
}

/** The conversations with this id or, if there is none, those whose id starts with it. */
async function tracesWithId(home: Home, id: string): Promise<Trace[]> {
  const wanted = id.toLowerCase();
  const named = (await findTraces(home)).map((trace) => ({
    trace,
    id: (trace.session ?? loadThread(home, trace.conversation)?.session ?? "").toLowerCase(),
  }));
  const exact = named.filter(({ id }) => id === wanted);
  return (exact.length > 0 ? exact : named.filter(({ id }) => id.startsWith(wanted))).map(({ trace }) => trace);
}

/** Throws a UsageError unless exactly one conversation has this id or prefix. */
export async function leadWithId(home: Home, id: string): Promise<Lead> {
  if (/[\\/]|\.jsonl?$/.test(id)) throw new UsageError(`There is no file ${id}. See rouse sessions --all.`);
  const traces = id.trim() ? await tracesWithId(home, id) : [];
  if (traces.length > 1) {
    const lines = traces.slice(0, MATCHES_SHOWN).map(({ path }) => `  ${path}`);
    if (traces.length > MATCHES_SHOWN) lines.push(`  and ${traces.length - MATCHES_SHOWN} more`);
    const advice = "Give more of the id, or one of these paths:";
    throw new UsageError([`"${id}" matches ${plural(traces.length, "session")}. ${advice}`, ...lines].join("\n"));
  }
  const lead = traces[0] && await leadOf(home, traces[0]);
  if (!lead) throw new UsageError(`No session has an id that starts with "${id}". See rouse sessions --all.`);
  return lead;
}

/** The absolute path, if `argument` names something that exists. */
export function existingPath(folder: string, argument: string): string | undefined {
  const path = resolve(folder, expandHome(argument));
  return argument && exists(path) ? path : undefined;
}

/** Throws a UsageError for a file that is no transcript. */
export async function leadAt(home: Home, path: string): Promise<Lead> {
  if (factsOf(path)?.kind !== "file") {
    throw new UsageError(`${path} is not a regular file. Give a transcript, or an id from rouse sessions.`);
  }
  const writer = await identifyTranscript(path);
  if (!writer) {
    const own = (isJournal(path) || isWithin(home.state, path)) && storedLead(home, stemOf(path));
    if (own) return own;
    throw new UsageError(`${path} is not a transcript of any agent that Rouse knows. See rouse sessions --all.`);
  }
  const { host, transcripts } = writer;
  const real = realPath(path) ?? path;
  const imported = !transcripts.folders().some((folder) => isWithin(realPath(folder) ?? folder, real));
  const place = placeOf(path, transcripts);
  const named = transcripts.sessionOf(real);
  // A copy may have been given any name.
  const session = (imported ? place?.session ?? named : named ?? place?.session) ?? stemOf(path);
  const conversation = conversationKey(host, session);
  const stored = storedLead(home, conversation);
  if (stored?.transcript && realPath(stored.transcript) === real) return stored;
  return { conversation, host, session, transcript: path, folder: place?.cwd, imported };
}

function stemOf(path: string): string {
  return basename(path).replace(/\.\w+$/, "");
}
