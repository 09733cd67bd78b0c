// A hold stops a conversation that would otherwise go on without its rules or past a failed required check.
import { realPath } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { basename, dirname, join, resolve } from "../platform/path.ts";
import { splitCommand, typedCommand } from "../platform/quote.ts";
import { EXECUTABLE, now } from "../platform/system.ts";
import { homeArguments } from "../state/home.ts";
import type { Marks } from "../state/marks.ts";
import { flatten } from "../history/fold/commands.ts";
import type { Event } from "../core/event.ts";
import type { Hold, Scene } from "../core/reflex.ts";

export interface StandingHold extends Hold {
  reflex: string;
  /** The worktree, or outside every project the working directory. */
  folder: string;
  at: number;
}

/** One mark per reflex, since parallel entries may each place a hold. */
export function holdMark(reflex: string): string {
  return `hold-${reflex}`;
}

/** Undefined when the user has waived this cause. */
export function placeHold(hold: Hold, reflex: string, { marks, project, call }: Scene): StandingHold | undefined {
  if (marks.has(waiverMark(hold))) return undefined;
  const standing = { ...hold, reflex, folder: project?.worktree ?? call.cwd, at: now() };
  try {
    marks.set(holdMark(reflex), standing);
  } catch { /* With a full disk the hold is still told, though it cannot last. */ }
  return standing;
}

export function waiveHold(marks: Marks, hold: StandingHold): void {
  marks.delete(holdMark(hold.reflex));
  marks.set(waiverMark(hold));
}

export function describeHold(hold: Hold, { home }: Scene): string {
  const unblock = typedCommand([EXECUTABLE, "unblock", ...homeArguments(home)]);
  return `Rouse has put this conversation on hold. ${hold.message} The hold lifts by itself once that is put right. ` +
    `To go on regardless, the user can send "rouse unblock" as a prompt, or run: ${unblock}`;
}

export function asksToUnblock(event: Event): boolean {
  if (event.kind !== "prompt" || event.text.length > 1_000) return false;
  const [program = "", command, flag] = splitCommand(event.text.trim().replace(/^`|[`.]$/g, ""));
  const isRouse = program === EXECUTABLE || /^rouse(\.exe)?$/i.test(basename(program));
  return isRouse && command?.toLowerCase() === "unblock" && (flag === undefined || flag === "--home");
}

/** Whether the hold refuses this event. What repairs the named file passes, and so does all that changes nothing. */
export function refuses({ file }: Hold, event: Event, cwd: string): boolean {
  const isFile = (path: string) => file !== undefined && inRealFolder(resolve(cwd, path)) === inRealFolder(file);
  if (event.kind === "prompt") return !(file && event.text.toLowerCase().includes(basename(file).toLowerCase()));
  if (event.kind !== "tool") return false;
  const { tool } = event;
  if (tool.kind === "edit") return !(tool.paths.length > 0 && tool.paths.every(isFile));
  if (tool.kind !== "shell") return tool.kind === "dispatch";
  // Every command of the line must name the file.
  const commands = flatten(tool.command.replace(/(^|\s)#.*/g, "$1")).split(/&&|\|\||;/).filter((part) => part.trim());
  return !(file && commands.every((command) => command.includes(basename(file)) || /^\s*cd\s/.test(command)));
}

function inRealFolder(path: string): string {
  return join(realPath(dirname(path)) ?? dirname(path), basename(path));
}

function waiverMark(hold: Hold): string {
  return `waived-${fingerprint(hold.cause)}`;
}
