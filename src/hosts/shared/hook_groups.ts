// The `hooks` object of Claude Code, Codex and their imitators: event -> groups -> entries.
import { PARTS } from "../../core/slot.ts";
import { HOSTS } from "../table.ts";
import { HOOK_TOOL, SERVER_NAME } from "../../core/mcp_names.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { basename } from "../../platform/path.ts";
import { splitCommand } from "../../platform/quote.ts";
import type { JsonDocument } from "../../edit/json_document.ts";

export interface HookGroup {
  matcher?: string;
  hooks: JsonObject[];
}

export type HookTable = Record<string, HookGroup[]>;

export interface PlacedEntry {
  event: string;
  group: number;
  index: number;
  matcher?: string;
  entry: JsonObject;
}

export function wordsOf(entry: JsonObject): string[] {
  const command = asText(entry.command) ?? "";
  return Array.isArray(entry.args) ? [command, ...entry.args.map(String)] : splitCommand(command);
}

/** Whether `install` wrote this entry, wherever the binary was then. One written by hand is the user's. */
export function isInstalled(entry: JsonObject): boolean {
  if (entry.type === "mcp_tool") return entry.server === SERVER_NAME && entry.tool === HOOK_TOOL;
  const [, command, host, flag, part = ""] = wordsOf(entry);
  const isOurPart = ["all", ...PARTS].includes(part.split(":")[0]!);
  return command === "hook" && HOSTS.some(({ name }) => name === host) && flag === "--part" && isOurPart;
}

function isHandWritten(entry: JsonObject): boolean {
  const [program = "", command] = wordsOf(entry);
  return !isInstalled(entry) && command === "hook" && basename(program).startsWith("rouse");
}

export function placedEntries(hooks: unknown): PlacedEntry[] {
  return Object.entries(asObject(hooks)).flatMap(([event, groups]) =>
    asList(groups).map(asObject).flatMap(({ matcher, hooks: entries }, group) =>
      asList(entries).map((entry, index) => ({ event, group, index, matcher: asText(matcher), entry: asObject(entry) }))
    )
  );
}

/** Makes our entries those of `wanted`, each in the place of an old one where there is one. `{}` removes them. */
export function reconcileHooks(document: JsonDocument, wanted: HookTable): void {
  const ours = placedEntries(document.get(["hooks"])).filter(({ entry }) => isInstalled(entry));
  for (const event of new Set([...Object.keys(wanted), ...ours.map((placed) => placed.event)])) {
    reconcileEvent(document, event, ours.filter((placed) => placed.event === event), wanted[event] ?? []);
  }
}

function reconcileEvent(document: JsonDocument, event: string, ours: PlacedEntry[], wanted: HookGroup[]): void {
  const path = ["hooks", event];
  const unplaced = [...wanted];
  const surplus: (string | number)[][] = [];
  for (const group of new Set(ours.map((placed) => placed.group))) {
    const inGroup = ours.filter((placed) => placed.group === group);
    const shared = asList(document.get([...path, group, "hooks"])).length > inGroup.length;
    const fitting = unplaced.findIndex(({ matcher, hooks }) =>
      matcher === inGroup[0]!.matcher && hooks.length === inGroup.length
    );
    const [next] = fitting >= 0 ? unplaced.splice(fitting, 1) : shared ? [] : unplaced.splice(0, 1);
    if (next && fitting >= 0) {
      inGroup.forEach(({ index }, nth) => document.set([...path, group, "hooks", index], next.hooks[nth]));
    } else if (next) document.set([...path, group], next);
    else surplus.push(...(shared ? inGroup.map(({ index }) => [...path, group, "hooks", index]) : [[...path, group]]));
  }
  for (const group of unplaced) document.append(path, group);
  // From the end, so that the indexes of the others stay valid.
  for (const place of surplus.reverse()) document.remove(place);
}

/** What to tell a user who also has entries written by hand. */
export function handWrittenNotes(document: JsonDocument): string[] {
  return notesOnEntries(document, placedEntries(document.get(["hooks"])).map(({ entry }) => entry));
}

export function notesOnEntries(document: { path: string }, entries: JsonObject[]): string[] {
  if (!entries.some(isHandWritten)) return [];
  return [
    `${document.path} also has Rouse entries written by hand. They were left alone, but only cost time now: remove them.`,
  ];
}

/** The host's names for the kinds of tool that are wanted. */
export function toolNamesFor(wanted: Set<string>, names: Record<string, string[]>): string[] {
  return Object.entries(names).flatMap(([kind, ofKind]) => wanted.has(kind) ? ofKind : []);
}

/** One entry for each of these events, and for PreToolUse only on these tools. */
export function lifecycleGroups(
  seconds: Record<string, number>,
  tools: string[],
  entryOf: (seconds: number) => JsonObject,
): HookTable {
  const wanted = Object.entries(seconds).filter(([event]) => event !== "PreToolUse" || tools.length > 0);
  return Object.fromEntries(wanted.map(([event, limit]) => [
    event,
    [{ ...(event === "PreToolUse" && { matcher: `^(${tools.join("|")})$` }), hooks: [entryOf(limit)] }],
  ]));
}
