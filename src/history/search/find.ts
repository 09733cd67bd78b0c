// Finds conversations: in the hosts' transcripts, and among the threads that Rouse stores without one.
import { UsageError } from "../../platform/errors.ts";
import { exists, factsOf, realPath } from "../../platform/files.ts";
import { basename, isWithin, resolve } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import { plural } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import { conversationKey } from "../../state/marks.ts";
import { type Conversation, conversationOf } from "../conversation.ts";
import { findTranscripts, startingPlace, type TranscriptFile, writerOf } from "../discover.ts";
import { isJournal } from "../journal.ts";
import { transcriptsOf } from "../read.ts";
import { loadThread, storedConversations, threadFile } from "../thread.ts";

const MATCHES_SHOWN = 20;

export class NoSuchSession extends UsageError {}

/** A file for each conversation, newest first: its transcript, or else its stored thread. None is opened. */
export async function conversationFiles(
  home: Home,
  isWanted: (conversation: string) => boolean = () => true,
): Promise<TranscriptFile[]> {
  const files = await findTranscripts(isWanted);
  const found = new Set(files.map(({ conversation }) => conversation));
  for (const conversation of storedConversations(home).filter((key) => !found.has(key) && isWanted(key))) {
    const path = threadFile(home, conversation);
    const facts = factsOf(path);
    const [host = "", ...session] = conversation.split("_");
    if (facts?.kind === "file") files.push({ conversation, host, session: session.join("_"), path, ...facts });
  }
  return files.sort((a, b) => b.modified - a.modified);
}

/** A conversation without a stored thread gets its starting folder as its worktree. Undefined for a damaged thread. */
export async function conversationIn(home: Home, file: TranscriptFile): Promise<Conversation | undefined> {
  const { conversation, host, session, path } = file;
  const stored = storedConversation(home, conversation);
  if (path === threadFile(home, conversation)) return stored;
  if (stored) return { ...stored, transcript: path };
  const { cwd = "" } = await startingPlace(host, path) ?? {};
  return { conversation, host, session, transcript: path, worktree: cwd, repository: cwd, unstored: "found" };
}

export function storedConversation(home: Home, conversation: string): Conversation | undefined {
  const thread = loadThread(home, conversation);
  return thread && conversationOf(thread);
}

/** Throws a UsageError unless exactly one conversation has this id or prefix. */
export async function conversationWithId(home: Home, id: string): Promise<Conversation> {
  if (/[\\/]|\.jsonl?$/.test(id)) throw new UsageError(`There is no file ${id}. See rouse sessions --all.`);
  const files = id.trim() ? await filesWithId(home, id.toLowerCase()) : [];
  if (files.length > 1) {
    const lines = files.slice(0, MATCHES_SHOWN).map(({ path }) => `  ${path}`);
    if (files.length > MATCHES_SHOWN) lines.push(`  and ${files.length - MATCHES_SHOWN} more`);
    const advice = "Give more of the id, or one of these paths:";
    throw new UsageError([`"${id}" matches ${plural(files.length, "session")}. ${advice}`, ...lines].join("\n"));
  }
  const found = files[0] && await conversationIn(home, files[0]);
  if (!found) throw new NoSuchSession(`No session has an id that starts with "${id}". See rouse sessions --all.`);
  return found;
}

async function filesWithId(home: Home, id: string): Promise<TranscriptFile[]> {
  // A stored thread's file is named after its id, but without the characters that a file name cannot hold.
  const named = (await conversationFiles(home)).map((file) => {
    const isStored = file.path === threadFile(home, file.conversation);
    return { file, session: ((isStored && loadThread(home, file.conversation)) || file).session.toLowerCase() };
  });
  const exact = named.filter(({ session }) => session === id);
  return (exact.length > 0 ? exact : named.filter(({ session }) => session.startsWith(id))).map(({ file }) => file);
}

/** The absolute path, if `argument` names something that exists. */
export function existingPath(folder: string, argument: string): string | undefined {
  const path = resolve(folder, expandHome(argument));
  return argument && exists(path) ? path : undefined;
}

/** Throws a UsageError for a file that is no transcript. */
export async function conversationAt(home: Home, path: string): Promise<Conversation> {
  if (factsOf(path)?.kind !== "file") {
    throw new UsageError(`${path} is not a regular file. Give a transcript, or an id from rouse sessions.`);
  }
  const stem = basename(path).replace(/\.\w+$/, "");
  const host = await writerOf(path);
  if (!host) {
    const own = (isJournal(path) || isWithin(home.state, path)) && storedConversation(home, stem);
    if (own) return own;
    throw new UsageError(`${path} is not a transcript of any agent that Rouse knows. See rouse sessions --all.`);
  }
  const transcripts = (await transcriptsOf(host))!;
  const real = realPath(path) ?? path;
  const isCopy = !transcripts.folders().some((folder) => isWithin(realPath(folder) ?? folder, real));
  const { cwd = "", session: stated } = await startingPlace(host, path) ?? {};
  const named = transcripts.sessionOf(real);
  // A copy may have been given any name.
  const session = (isCopy ? stated ?? named : named ?? stated) ?? stem;
  const conversation = conversationKey(host, session);
  const stored = storedConversation(home, conversation);
  if (stored?.transcript && realPath(stored.transcript) === real) return stored;
  const unstored = isCopy ? "named" : "found";
  return { conversation, host, session, transcript: path, worktree: cwd, repository: cwd, unstored };
}
