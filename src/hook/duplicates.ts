// Installed, committed, plugin and hand-written entries may all be wired at once, and a host starts each of them for the same
// event. Each appends a line to the conversation's log and reads it back: the set of entries that came first answers.
import type { Event } from "../core/event.ts";
import { appendText, withFile } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { type JsonObject, parseObject } from "../platform/json.ts";
import { join } from "../platform/path.ts";
import { now, sleep, startedAt } from "../platform/system.ts";
import { decodeUtf8 } from "../platform/text.ts";
import { marksFolder } from "../state/marks.ts";
import { FORMAT, isFromLaterRelease } from "../state/store.ts";
import type { HookOptions } from "./options.ts";
import type { TeamScene } from "./locate.ts";

/** `project`: the set that came first knew no project here, so it has said only what is personal. */
export type Share = "all" | "project" | "none";

interface Arrival {
  at: number;
  /** When its process began. */
  since: number;
  /** Fingerprints of the payload, and of the flags that all entries of a set have in common. */
  event: string;
  set: string;
  part: string;
  /** Higher for a set that can deliver more. */
  rank: number;
  hasProject: boolean;
  /** For a start or a compaction. */
  isOpening: boolean;
  id: number;
}

/** Entries of one event arrive within this time of each other, even on a busy machine. */
const ROUND_MS = 10_000;
const PATIENCE_MS = 400;
const POLL_MS = 10;
const TAIL_BYTES = 32 << 10;

export function shareOf(payload: JsonObject, options: HookOptions, event: Event, scene: TeamScene): Share {
  if (scene.call.session === "unknown") return "all"; // A call by hand.
  const { part = "", project, team, plugin } = options;
  const path = join(marksFolder(scene.home), scene.conversation, "entries.jsonl");
  // The rail needs no project, so there any set can answer for all.
  const hasProject = event.kind === "tool" || scene.project !== undefined;
  const own: Arrival = {
    at: now(),
    since: startedAt(),
    // A tool's input may be huge, or too deep to serialise.
    event: fingerprint(JSON.stringify([Object.values(payload).filter((value) => typeof value !== "object"), event])),
    set: fingerprint(JSON.stringify([options.host, options.event, project, team, plugin, part !== ""])),
    part,
    // Installed entries are sized for the registered projects, and a team's for its repository.
    rank: part === "" ? 0 : plugin ? 1 : team ? 3 : hasProject && !scene.teamRoot ? 4 : 2,
    hasProject,
    isOpening: event.kind === "start" || event.kind === "compacted",
    id: Math.floor(Math.random() * 2 ** 32),
  };
  let log = readLog(path);
  const speaks = own.isOpening || event.kind === "prompt";
  // A start shows whether there is a second set. Usually there is none, and then tool calls and replies write nothing.
  if (!speaks && log.every(({ set }) => set === own.set)) return "all";

  const isFirst = () => roundsOf([...log, own], own.event).at(-1)!.every(({ rank }) => rank <= own.rank);
  if (speaks && expectsBetter(log, own)) {
    for (let waited = 0; waited < PATIENCE_MS && isFirst(); waited += POLL_MS) {
      sleep(POLL_MS);
      log = readLog(path);
    }
  }
  try {
    if (!isFromLaterRelease(path)) appendText(path, `${JSON.stringify({ format: FORMAT, ...own })}\n`);
  } catch { /* With a full disk every entry answers, which is better than none. */ }
  return shareIn(readLog(path), own);
}

/** Every process that reads the same log comes to the same result. */
export function shareIn(log: Arrival[], own: Arrival): Share {
  const round = roundsOf(log, own.event).find((each) => each.some(({ id }) => id === own.id));
  if (!round) return "all";
  if (round.find((other) => isSameEntry(other, own))!.id !== own.id) return "none";
  if (round[0]!.set === own.set) return "all";
  return !round[0]!.hasProject && round.find(({ hasProject }) => hasProject)?.set === own.set ? "project" : "none";
}

// Two compactions have the same payload. A new one has begun when an entry comes again, unless it is the same command
// line from a second file, which was running already.
function roundsOf(log: Arrival[], event: string): Arrival[][] {
  const rounds: Arrival[][] = [];
  for (const arrival of log.filter((each) => each.event === event)) {
    const last = rounds.at(-1);
    const earlier = last?.find((other) => isSameEntry(other, arrival));
    const isTwin = earlier && arrival.isOpening && arrival.since < earlier.at && earlier.since < arrival.at;
    if (last && (!earlier || isTwin) && Math.abs(arrival.at - last[0]!.at) < ROUND_MS) last.push(arrival);
    else rounds.push([arrival]);
  }
  return rounds;
}

/** Whether a set of a higher rank runs in this conversation, and did not stay away from the last start or compaction. */
function expectsBetter(log: Arrival[], own: Arrival): boolean {
  const last = log.findLast(({ set, isOpening }) => isOpening && set === own.set);
  const company = last ? roundsOf(log, last.event).find((round) => round.includes(last))! : log;
  return company.some(({ rank }) => rank > own.rank);
}

function isSameEntry(one: Arrival, other: Arrival): boolean {
  return one.set === other.set && one.part === other.part;
}

function readLog(path: string): Arrival[] {
  const tail = withFile(path, (file) => decodeUtf8(file.read(Math.max(0, file.size - TAIL_BYTES), TAIL_BYTES))) ?? "";
  return tail.split("\n").map(parseObject).filter((line) => line?.format === FORMAT) as unknown as Arrival[];
}
