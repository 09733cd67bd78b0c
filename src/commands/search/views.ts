// Hits, changes and passages as text and as JSON, for the commands and the MCP tools.
import type { PassageRange } from "../../history/search/around.ts";
import type { Excerpt } from "../../history/search/excerpt.ts";
import type { Hit, SearchResult } from "../../history/search/hits.ts";
import type { PassageHeader } from "../../history/search/passage_file.ts";
import type { Passage } from "../../history/search/passages.ts";
import type { Change } from "../../history/search/why.ts";
import type { JsonObject } from "../../platform/json.ts";
import { tildePath } from "../../platform/system.ts";
import { clip, oneLine, printable } from "../../platform/text.ts";
import { isoTime, localDate, localTime } from "../../platform/time.ts";

export interface HitStyle {
  /** How to read at a place. */
  read(place: string): string;
  /** What goes around a matching word. */
  marks: [string, string];
  showsFolder?: boolean;
}

export const PLAIN_MARKS: HitStyle["marks"] = ["«", "»"];

const SPEAKERS: Record<Passage["kind"], string> = {
  prompt: "User",
  reply: "Agent",
  command: "Ran",
  error: "Error",
  edit: "Edited",
  summary: "Compacted",
};
const TITLE_LENGTH = 100;
const LABEL_WIDTH = 9;

/** Only the style's marks can reach a terminal as escapes. */
export function hitsText({ hits, corrections }: SearchResult, style: HitStyle): string {
  const notes = corrections.map(([written, corrected]) => printable(`Searched for "${corrected}", not "${written}".`));
  const blocks = hits.map(({ header, at, place, kind, excerpt, request, outcome, missing }, index) =>
    [
      printable(`${index + 1}. ${clip(oneLine(header.title ?? "(no request)"), TITLE_LENGTH)}`),
      `   ${factsLine(header, at, style)}`,
      row("Asked", request),
      labelOf(SPEAKERS[kind]) + marked(excerpt, style.marks),
      row("Outcome", outcome),
      row("Without", missing.join(", ")),
      row("Read on", style.read(place)),
    ].filter(Boolean).join("\n")
  );
  return [...notes, ...blocks].join("\n\n");
}

export function hitJson({ header, at, place, kind, excerpt, request, outcome, missing }: Hit): JsonObject {
  return {
    ...conversationJson(header, at),
    kind,
    passage: excerpt.text,
    marks: excerpt.marks,
    request: request ?? null,
    outcome: outcome ?? null,
    missing,
    read: place,
  };
}

export function changesText(changes: Change[], style: HitStyle): string {
  return changes.map(({ header, at, path, place, request, reason, outcome }) =>
    [
      `${factsLine(header, at, style)} · ${printable(path)}`,
      row("Asked", request),
      row("Agent", reason),
      row("Outcome", outcome),
      row("Read on", style.read(place)),
    ].filter(Boolean).join("\n")
  ).join("\n\n");
}

export function changeJson({ header, at, path, place, request, reason, outcome }: Change): JsonObject {
  const texts = { request: request ?? null, reason: reason ?? null, outcome: outcome ?? null };
  return { ...conversationJson(header, at), file: path, ...texts, read: place };
}

/** Every line of a passage is indented, so that none can pose as a label. */
export function readingText({ header, first, passages, earlier, later }: PassageRange, style: HitStyle): string {
  const lines = passages.map(({ kind, text, at, continues }, index) => {
    const body = text.trimEnd().replace(/\n+/g, "\n    ");
    if (continues && index > 0) return `    ${body}`;
    if (kind === "prompt") return `\n${SPEAKERS[kind]}${at ? ` (${localTime(at)})` : ""}: ${body}`;
    return kind === "summary" ? "(compacted)" : `${SPEAKERS[kind]}: ${body}`;
  });
  return printable(
    [
      clip(oneLine(header.title ?? "(no request)"), TITLE_LENGTH),
      `${factsLine(header, passages[0]!.at, style)} · passages ${first}-${
        first + passages.length - 1
      } of ${header.count}`,
      `\n${lines.join("\n").trim()}\n`,
      earlier && `Earlier: ${style.read(earlier)}`,
      later && `Later: ${style.read(later)}`,
    ].filter(Boolean).join("\n").trimEnd(),
  );
}

export function readingJson({ header, first, passages, earlier, later }: PassageRange): JsonObject {
  return {
    ...conversationJson(header, passages[0]!.at),
    passages: passages.map(({ kind, at, text }, index) => ({
      number: first + index,
      kind,
      date: isoTime(at) ?? null,
      text,
    })),
    earlier: earlier ?? null,
    later: later ?? null,
  };
}

function conversationJson({ session, title, host, branch, worktree }: PassageHeader, at: number): JsonObject {
  return {
    session,
    title: title ?? null,
    date: isoTime(at) ?? null,
    agent: host,
    branch: branch ?? null,
    folder: worktree,
  };
}

function factsLine({ host, branch, worktree }: PassageHeader, at: number, { showsFolder }: HitStyle): string {
  return printable(
    oneLine([localDate(at), host, branch, showsFolder && tildePath(worktree)].filter(Boolean).join(" · ")),
  );
}

function row(label: string, text: string | undefined): string | undefined {
  return text ? labelOf(label) + printable(oneLine(text)) : undefined;
}

function labelOf(label: string): string {
  return `   ${`${label}:`.padEnd(LABEL_WIDTH)}`;
}

function marked({ text, marks }: Excerpt, [open, close]: HitStyle["marks"]): string {
  const pieces = marks.map(([start, end], index) =>
    printable(text.slice(marks[index - 1]?.[1] ?? 0, start)) + open + printable(text.slice(start, end)) + close
  );
  return pieces.join("") + printable(text.slice(marks.at(-1)?.[1] ?? 0));
}
