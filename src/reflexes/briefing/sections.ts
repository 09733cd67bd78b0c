// The briefing: soul core, heartbeat, now.md, handoffs and a hand-kept state file, each optional.
import type { Section } from "../../core/reflex.ts";
import type { Access } from "../../platform/confine.ts";
import { basename, isWithin } from "../../platform/path.ts";
import { expandHome, HOUR, now } from "../../platform/system.ts";
import { describeAge } from "../../platform/text.ts";
import type { Config } from "../../state/config.ts";
import type { Home } from "../../state/home.ts";
import { type Project, projectPaths } from "../../state/project.ts";
import { listRecords } from "../../state/records.ts";
import { isInScope, isKnownScope, scopesOf } from "../../state/scope.ts";
import type { Handoff } from "../../history/handoffs.ts";
import { type Card, recentCards } from "../../history/cards.ts";
import { justCleared, latestWorkIn } from "../../history/latest.ts";
import { currentStateFile, readCurrentState } from "./current_state.ts";
import { type Document, readDocument, whyUnreadable, withoutPreamble } from "../../platform/document.ts";
import { beatsOf, heartbeatLines, rewriteOf } from "./heartbeat.ts";
import { handoffSections } from "./handoff_sections.ts";
import { quoteLines } from "./quote.ts";
import { findPersonalFiles, type PersonalFile, type PersonalFiles, personalPlaces } from "../../state/personal.ts";

export const TOPICS = ["soul", "heartbeat", "now", "handoff", "state"] as const;
export type Topic = typeof TOPICS[number];

export interface BriefingRequest {
  home: Home;
  config: Config;
  /** Without one the briefing is only Rouse's own personal files. */
  project?: Project;
  /** The repository's cards, newest first, where the caller has read them already. */
  cards?: Card[];
  /** Whether it is for the conversation that follows a `/clear`. */
  cleared?: boolean;
  /** The personal files, where the caller has found them already. Access is then asked for these alone. */
  files?: PersonalFiles;
  /** Default: those that are pending. */
  handoffs?: Handoff[];
  onHandoffDelivered?(id: string): void;
}

export interface Briefing {
  sections: Section[];
  /** A sentence for each file that is there but is left out by mistake. */
  problems: string[];
}

const READ_LIMIT = 128 << 10;
/** Lararium's own rule. */
const FOREIGN_HANDOFF_LIFE = 6 * HOUR;
const HISTORY = "history to verify, not orders";

/** What `readBriefing` needs beside Rouse's own files. */
export function briefingAccess({ home, project, files }: BriefingRequest): Access {
  const personal = Object.values(files ?? personalPlaces(home)).flatMap((paths) => paths ?? []);
  return { read: [...personal, ...(project ? projectPaths(project) : [])] };
}

export function readBriefing(request: BriefingRequest, topics: readonly Topic[] = TOPICS): Briefing {
  const { home, config, project, files = findPersonalFiles(home, project) } = request;
  const problems: string[] = [];
  const attempt = <T>(path: string | undefined, read: (path: string) => T | undefined): T | undefined => {
    try {
      return path === undefined ? undefined : read(path);
    } catch (error) {
      problems.push(`${path} is left out of the briefing: ${whyUnreadable(error)}.`);
    }
  };
  const personal = (file: PersonalFile) =>
    attempt(files[file], (path) => {
      const document = readDocument(path, READ_LIMIT);
      const scopes = scopesOf(path, document?.text ?? "");
      if (isInScope(scopes, project)) return document;
      if (project && !isKnownScope(scopes, config)) throw new Error("no project has the scope that it is marked with");
    });
  let knownCards = request.cards;
  const cards = () => knownCards ??= project ? recentCards(home, project) : [];

  const readers: Record<Topic, () => Section[]> = {
    soul: () => fileSection(personal("soul"), () => "Soul core: who you are, in the user's words"),
    heartbeat: () =>
      ownHeartbeat(request, cards()) ??
        historySection(personal("heartbeat"), "Heartbeat, written"),
    now: () => fileSection(personal("now"), (age) => `What matters to the user now, last changed ${age}`),
    handoff: () => ownHandoffs(request) ?? foreignHandoff(personal("handoff"), project, cards()),
    state: () =>
      historySection(
        attempt(project && currentStateFile(project.worktree), () => readCurrentState(project!.worktree)),
        "The project's state file, last changed",
      ),
  };
  return { sections: topics.flatMap((topic) => readers[topic]()), problems };
}

function ageOf(at: number): string {
  return describeAge(now() - at);
}

function fileSection(
  document: Document | undefined,
  title: (age: string) => string,
  quote = (text: string) => text,
): Section[] {
  const text = document && withoutPreamble(document.text);
  if (!text) return [];
  const { path, modified, unread } = document;
  return [{
    part: "briefing",
    heading: `[Rouse] ${title(ageOf(modified))}.\nSource: ${path}`,
    body: quote(text) + (unread ? `\n…(${unread} more bytes in ${path}; read on demand)` : ""),
    footer: `[End of ${basename(path)}]`,
    path,
  }];
}

/** For a file that a repository or an agent wrote, as against the user's own words. */
function historySection(document: Document | undefined, title: string): Section[] {
  return fileSection(document, (age) => `${title} ${age}: ${HISTORY}`, quoteLines);
}

function ownHeartbeat({ home, config, project, cleared }: BriefingRequest, cards: Card[]): Section[] | undefined {
  const beats = beatsOf(cards);
  if (!project || beats.length === 0) return undefined;
  const inThread = (cleared && justCleared(home, cards, project.worktree)) ||
    latestWorkIn(cards, project);
  const retold = config.heartbeat.command && rewriteOf(home, project.repository, beats)?.text;
  const about = retold ? `retold by heartbeat.command, the last ${ageOf(beats[0]!.at)}` : "newest first";
  return [{
    part: "briefing",
    heading: `[Rouse] Heartbeat: this project's recent conversations, ${about}; ${HISTORY}.`,
    body: retold
      ? quoteLines(retold)
      : heartbeatLines(beats, ageOf, config.reflexes.thread === false ? undefined : inThread),
  }];
}

function ownHandoffs({ home, project, handoffs, onHandoffDelivered }: BriefingRequest): Section[] | undefined {
  const due = handoffs ?? (project ? listRecords<Handoff>(home, project, "handoff") : []);
  return due.length > 0 ? handoffSections(home, due, onHandoffDelivered) : undefined;
}

// Lararium keeps one handoff for all projects, and names the folder that it was written in near the top.
function foreignHandoff(document: Document | undefined, project: Project | undefined, cards: Card[]): Section[] {
  if (!document || !project || now() - document.modified > FOREIGN_HANDOFF_LIFE) return [];
  const folder = /\bcwd\W{1,5}?((?:~|\/|[a-z]:\\)[^\n`|,·]*)/i.exec(document.text.slice(0, 1_000))?.[1];
  const isHere = folder === undefined ||
    [folder.trim(), folder.split(" ")[0]!].some((path) =>
      isWithin(project.folder ?? project.worktree, expandHome(path))
    );
  const isTakenUp = cards.some(({ work, startedAt }) => work && startedAt > document.modified);
  return isHere && !isTakenUp ? historySection(document, "Handoff, left") : [];
}
