// Folds a conversation in memory. Re-entry only reads: it stores no thread, whoever's the transcript is.
import { factsOf, withFile } from "../../platform/files.ts";
import { parseObject } from "../../platform/json.ts";
import { LINE_LIMIT } from "../../platform/lines.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import { advance, type Reader } from "../advance.ts";
import type { Entry } from "../../core/entry.ts";
import { applyEntry } from "../fold/fold.ts";
import { readerFor } from "../sync.ts";
import { type Identity, loadThread, newThread, type Thread } from "../thread.ts";
import { forgottenAt } from "../tombstones.ts";
import type { Lead } from "./leads.ts";
import { ancestorsOf, type Setting } from "./setting.ts";

export function identityOf(setting: Setting, lead: Lead): Identity {
  const { conversation, host, session, transcript, folder = "", repository } = lead;
  const project = repository === undefined ? setting.projectOf(folder) : undefined;
  const place = { worktree: project?.worktree ?? folder, repository: project?.repository ?? repository ?? folder };
  return { conversation, host, session, transcript, ...place };
}

/** With more than `limit` bytes still to fold, the middle is skipped and the thread is marked `partial`. */
export async function openThread(setting: Setting, lead: Lead, limit: number): Promise<Thread> {
  const identity = identityOf(setting, lead);
  const erasedAt = erasureOf(setting, lead, identity);
  const stored = lead.repository === undefined ? undefined : loadThread(setting.home, lead.conversation);
  const thread = stored && stored.forgottenAt === erasedAt ? stored : { ...newThread(identity), forgottenAt: erasedAt };
  // A stored thread outlives its transcript, which hosts delete after some weeks.
  thread.transcript = lead.transcript && factsOf(lead.transcript)?.kind === "file" ? lead.transcript : undefined;
  const reader = await readerFor(thread);
  if (!reader) return thread;
  const observe = ({ kind }: Entry) => {
    if (kind === "reply" || kind === "prompt") thread.pendingReply = undefined;
  };
  advance(thread, reader, { limit, observe });
  if (!thread.partial && !thread.pendingReply && erasedAt === undefined) foldUnterminatedRecord(thread, reader);
  return thread;
}

// A hook leaves a line without its newline for next time. For a copied file there is no next time.
function foldUnterminatedRecord(thread: Thread, reader: Reader): void {
  const { transcript, cursor } = thread;
  const rest = transcript ? withFile(transcript, (file) => file.read(cursor, LINE_LIMIT)) : undefined;
  const record = rest?.length ? parseObject(decodeUtf8(rest)) : undefined;
  if (!rest || !record) return;
  for (const entry of reader.read(record, thread.memo)) applyEntry(thread.fold, entry, cursor);
  thread.cursor += rest.length;
}

/** Copying a transcript, or merely opening it in its host, renews the file's time but not its records'. */
export function lastActivityOf({ transcript, fold, seen }: Thread): number {
  const times = [fold.lastAt, transcript ? factsOf(transcript)?.modified : seen?.at].flatMap((time) => time || []);
  return times.length > 0 ? Math.min(...times) : 0;
}

function erasureOf({ home, projectOf }: Setting, lead: Lead, identity: Identity): number | undefined {
  if (lead.repository !== undefined || projectOf(lead.folder)) return forgottenAt(home, identity);
  // Someone else's file was never Rouse's to forget.
  if (lead.imported) return undefined;
  // Its project may have been deregistered or deleted since it was forgotten.
  const times = ancestorsOf(identity.worktree).flatMap((repository) =>
    forgottenAt(home, { ...identity, repository }) ?? []
  );
  return times.length > 0 ? Math.max(...times) : undefined;
}
