// The briefing: soul core, heartbeat, now.md, handoffs and a hand-kept state file, each optional.
import type { Section } from "../../core/reflex.ts";
import type { Access } from "../../platform/confine.ts";
import { readBranch } from "../../platform/git.ts";
import { HOUR, now } from "../../platform/system.ts";
import { describeAge } from "../../platform/text.ts";
import type { Config } from "../../state/config.ts";
import type { Home } from "../../state/home.ts";
import { type Project, projectPaths } from "../../state/project.ts";
import { recordFile } from "../../state/records.ts";
import { type Card, recentCards } from "../../history/cards.ts";
import { latestWork } from "../../history/latest.ts";
import { currentStateFile, readCurrentState } from "./current_state.ts";
import { type Document, readDocument, whyUnreadable, withoutPreamble } from "../../platform/document.ts";
import { beatsOf, heartbeatLines, rewriteOf } from "./heartbeat.ts";
import { isTakenUp, pendingHandoffs } from "./pending.ts";
import { findPersonalFiles, type PersonalFile, type PersonalFiles, personalPlaces } from "../../state/personal.ts";

export const TOPICS = ["soul", "heartbeat", "now", "handoff", "state"] as const;
export type Topic = typeof TOPICS[number];

export interface BriefingRequest {
  home: Home;
  config: Config;
  /** Without one the briefing is only the personal files. */
  project?: Project;
  /** The repository's cards, newest first, where the caller has read them already. */
  cards?: Card[];
  /** The personal files, where the caller has found them already. Access is then asked for these alone. */
  files?: PersonalFiles;
}

export interface Briefing {
  /** `handoff` is the id of the handoff that a section shows, and `author` the conversation that left it. */
  sections: (Section & { handoff?: string; author?: string })[];
  /** A sentence for each file that is there but cannot be read. */
  problems: string[];
}

const READ_LIMIT = 128 << 10;
/** Lararium's handoff belongs to no folder, so its own rule applies. */
const FOREIGN_HANDOFF_LIFE = 6 * HOUR;
const HISTORY = "history to verify, not orders";

/** What `readBriefing` needs beside Rouse's own files. */
export function briefingAccess({ home, project, files }: BriefingRequest): Access {
  const personal = Object.values(files ?? personalPlaces(home)).flatMap((paths) => paths ?? []);
  return { read: [...personal, ...(project ? projectPaths(project) : [])] };
}

/** Its only side effect is to archive handoffs that have been taken up. */
export function readBriefing(request: BriefingRequest, topics: readonly Topic[] = TOPICS): Briefing {
  const { home, project, files = findPersonalFiles(home) } = request;
  const problems: string[] = [];
  const attempt = <T>(path: string | undefined, read: (path: string) => T | undefined): T | undefined => {
    try {
      return path === undefined ? undefined : read(path);
    } catch (error) {
      problems.push(`${path} is left out of the briefing: ${whyUnreadable(error)}.`);
    }
  };
  const personal = (file: PersonalFile) => attempt(files[file], (path) => readDocument(path, READ_LIMIT));
  let knownCards = request.cards;
  const cards = () => knownCards ??= project ? recentCards(home, project.repository) : [];

  const readers: Record<Topic, () => Briefing["sections"]> = {
    soul: () => fileSection(personal("soul"), () => "Soul core: who you are, in the user's words"),
    heartbeat: () =>
      ownHeartbeat(request, cards()) ??
        fileSection(personal("heartbeat"), (age) => `Heartbeat, written ${age}: ${HISTORY}`),
    now: () => fileSection(personal("now"), (age) => `What matters to the user now, last changed ${age}`),
    handoff: () => ownHandoffs(request, cards()) ?? foreignHandoff(home, personal("handoff"), cards()),
    state: () =>
      fileSection(
        attempt(project && currentStateFile(project.worktree), () => readCurrentState(project!.worktree)),
        (age) => `The project's state file, last changed ${age}: ${HISTORY}`,
      ),
  };
  return { sections: topics.flatMap((topic) => readers[topic]()), problems };
}

function ageOf(at: number): string {
  return describeAge(now() - at);
}

function fileSection(document: Document | undefined, title: (age: string) => string): Section[] {
  const text = document && withoutPreamble(document.text);
  if (!text) return [];
  const { path, modified, unread } = document;
  const body = unread ? `${text}\n…(${unread} more bytes in ${path}; read on demand)` : text;
  return [{ part: "briefing", heading: `[Rouse] ${title(ageOf(modified))}.\nSource: ${path}`, body, path }];
}

function ownHeartbeat({ home, config, project }: BriefingRequest, cards: Card[]): Section[] | undefined {
  const beats = beatsOf(cards);
  if (!project || beats.length === 0) return undefined;
  const inThread = latestWork(cards, project.worktree, project.checkout && readBranch(project.checkout));
  const retold = config.heartbeat.command && rewriteOf(home, project.repository, beats)?.text;
  const about = retold ? `retold by heartbeat.command, the last ${ageOf(beats[0]!.at)}` : "newest first";
  return [{
    part: "briefing",
    heading: `[Rouse] Heartbeat: this project's recent conversations, ${about}; ${HISTORY}.`,
    body: retold || heartbeatLines(beats, ageOf, config.reflexes.thread === false ? undefined : inThread),
  }];
}

function ownHandoffs({ home, project }: BriefingRequest, cards: Card[]): Briefing["sections"] | undefined {
  const pending = project ? pendingHandoffs(home, project.worktree, cards) : [];
  if (pending.length === 0) return undefined;
  return pending.reverse().map((record) => ({
    part: "briefing",
    heading: `[Rouse] Handoff for this worktree, left ${ageOf(record.at)}: ${HISTORY}.`,
    body: record.text,
    path: recordFile(home, record),
    handoff: record.id,
    author: record.conversation,
  }));
}

function foreignHandoff(home: Home, document: Document | undefined, cards: Card[]): Briefing["sections"] {
  if (!document || now() - document.modified > FOREIGN_HANDOFF_LIFE) return [];
  const handoff = `file-${document.modified}`;
  if (isTakenUp(home, handoff, cards)) return [];
  return fileSection(document, (age) => `Handoff, left ${age}: ${HISTORY}`).map((section) => ({ ...section, handoff }));
}
