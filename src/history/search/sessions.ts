// The threads of a project, or of all, across hosts.
import { HOSTS, hostTitle } from "../../hosts/table.ts";
import { factsOf, withFile } from "../../platform/files.ts";
import { type JsonObject, parseObject } from "../../platform/json.ts";
import { LINE_LIMIT, scanLines } from "../../platform/lines.ts";
import { env, now } from "../../platform/system.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import { logError } from "../../state/log.ts";
import { HOOK_LIMIT, type Reader } from "../advance.ts";
import { digestOf, holdsWork } from "../fold/digest.ts";
import { workOf } from "../lineage.ts";
import { readerFor } from "../sync.ts";
import { branchOf } from "../thread.ts";
import { tombstonesFolder } from "../tombstones.ts";
import { isoTime, tidy } from "../../commands/reentry/claim.ts";
import { findTraces, type Lead, leadOf, type Trace } from "./leads.ts";
import { identityOf, lastActivityOf, openThread } from "./open.ts";
import type { Setting } from "./setting.ts";
import { type Row, type Summary, ThreadIndex } from "./thread_index.ts";

export interface Listed extends Omit<Summary, "requests"> {
  goal?: string;
  /** The request that began it, where the goal has changed since. */
  origin?: string;
  lead: Lead;
  /** A prefix of the session id that no other session has. */
  shortId: string;
  worktree: string;
}

/** Called for each file that has to be read. */
export type Progress = (done: number, total: number) => void;

export interface Query {
  /** Default: the repository of `setting.here`. */
  repository?: string;
  all?: boolean;
  /** Each must occur in the goal, first request, branch, agent or id, or with `all` in the folder. Case does not matter. */
  words?: string[];
  /** Ends the search early. No thread still to come was active after `horizon`. */
  isEnough?(found: Listed[], horizon: number): boolean;
  onProgress?: Progress;
}

const SHORT_ID_LENGTH = 8;
const SAVE_INTERVAL_MS = 3_000;
const LINE_SIZES = [4 << 10, 128 << 10, LINE_LIMIT + 1];

/** Newest first. Needs `setting.access`. */
export async function listThreads(setting: Setting, query: Query = {}): Promise<Listed[]> {
  const { home } = setting;
  const { repository = setting.here.repository, all = false, words = [] } = query;
  const traces = await findTraces(home);
  const index = new ThreadIndex(home, new Set(traces.map(({ path }) => path)));
  const shorten = idShortener(traces);
  const lastErasure = factsOf(tombstonesFolder(home))?.modified;
  const readers = new Map<string, Reader | undefined>();
  const found: Listed[] = [];
  let savedAt = now();

  const list = async (trace: Trace, position: number): Promise<Listed | undefined> => {
    const stamp = [trace.size, trace.modified, trace.stored, lastErasure].join();
    const known = index.get(trace.path);
    const lead = known?.stamp === stamp ? known.lead : await leadOf(home, trace);
    if (!lead) return undefined;
    const row: Row = known?.stamp === stamp ? { ...known } : { path: trace.path, stamp, lead };
    const identity = identityOf(setting, lead);
    const wanted = all || identity.repository === repository;
    if (wanted) row.summary ??= await summarise(setting, lead);
    if (known?.stamp !== stamp || known.summary !== row.summary) {
      index.set(row);
      query.onProgress?.(position + 1, traces.length);
    }
    if (!wanted || !row.summary?.turns) return undefined;
    if (!readers.has(lead.host)) readers.set(lead.host, await readerFor({ host: lead.host }));
    const { requests, ...summary } = row.summary;
    const [goal, origin] = requests.map((said) =>
      typeof said === "number" ? promptAt(trace.path, said, readers.get(lead.host)) : said
    );
    return { ...summary, goal, origin, lead, shortId: shorten(lead.session), worktree: identity.worktree };
  };

  for (const [position, trace] of traces.entries()) {
    if (query.isEnough?.(found, trace.modified)) break;
    const listed = await list(trace, position).catch((error) => logError(home, `sessions: ${trace.path}`, error));
    if (listed && matches(listed, words, all)) found.push(listed);
    // An interrupted first scan need not start again.
    if (now() - savedAt > SAVE_INTERVAL_MS) {
      index.save();
      savedAt = now();
    }
  }
  index.save();
  return found.sort((a, b) => b.at - a.at);
}

/** The sessions in whose shell this process runs. */
export function ownSessions(): string[] {
  return HOSTS.flatMap(({ sessionVariable }) => (sessionVariable && env(sessionVariable)) ?? []);
}

export function listedJson({ lead, at, branch, goal, worktree, turns, work }: Listed): JsonObject {
  return {
    id: lead.session,
    agent: lead.host,
    last_active: isoTime(at) ?? null,
    branch: branch ?? null,
    goal: goal ?? null,
    folder: worktree || null,
    turns,
    work,
    transcript: lead.transcript ?? null,
  };
}

async function summarise(setting: Setting, lead: Lead): Promise<Summary> {
  const thread = await openThread(setting, lead, HOOK_LIMIT);
  const stored = lead.repository !== undefined;
  const fold = stored ? workOf(setting.home, thread).fold : thread.fold;
  const { goal, earlierGoals: [origin] } = digestOf(fold);
  const branch = branchOf(thread);
  return {
    startedAt: thread.fold.startedAt,
    at: lastActivityOf(thread),
    // A subagent's work is a part of its parent's thread.
    turns: thread.fold.subagent ? 0 : thread.fold.turns,
    work: holdsWork(fold),
    branch: branch && tidy(branch),
    requests: [goal, origin].flatMap((said) => said ? stored ? said.text : said.offset : []),
  };
}

function promptAt(path: string, offset: number, reader: Reader | undefined): string | undefined {
  let line: Uint8Array | undefined;
  withFile(path, (file) => {
    for (const size of LINE_SIZES) if (!line) scanLines(file, offset, offset + size, (each) => line ??= each);
  });
  const record = line && parseObject(decodeUtf8(line));
  const prompt = record && reader?.read(record, {}).find((entry) => entry.kind === "prompt");
  return prompt && tidy(prompt.text);
}

function matches({ lead, goal, origin, branch, worktree }: Listed, words: string[], inFolder: boolean): boolean {
  if (words.length === 0) return true;
  const fold = (text: string) => text.normalize().toLowerCase();
  const text = fold([goal, origin, branch, lead.host, hostTitle(lead.host), inFolder ? worktree : ""].join("\n"));
  return words.flatMap((word) => fold(word).split(/\s+/))
    .every((word) => text.includes(word) || fold(lead.session).startsWith(word));
}

// Some hosts' ids begin with the time, so that eight characters often do not tell two apart.
function idShortener(traces: Trace[]): (id: string) => string {
  const ids = [...new Set(traces.map(({ session, conversation }) => session ?? conversation.split("_")[1] ?? ""))]
    .sort();
  const shared = (id: string, other = "") => {
    let length = 0;
    while (length < id.length && id[length] === other[length]) length++;
    return length;
  };
  const lengths = new Map(ids.map((id, at) => [id, Math.max(shared(id, ids[at - 1]), shared(id, ids[at + 1])) + 1]));
  return (id) => id.slice(0, Math.max(SHORT_ID_LENGTH, lengths.get(id) ?? id.length));
}
