// A hold stops a conversation that would otherwise go on without its rules or past a failed required check.
import { fingerprint } from "../platform/hash.ts";
import { basename } from "../platform/path.ts";
import { splitCommand, typedCommand } from "../platform/quote.ts";
import { EXECUTABLE, now } from "../platform/system.ts";
import { REFLEX_NAMES } from "../state/config_shape.ts";
import { homeArguments } from "../state/home.ts";
import { conversationKey, Marks } from "../state/marks.ts";
import type { Event } from "../core/event.ts";
import type { Hold, Scene } from "../core/reflex.ts";

export interface StandingHold extends Hold {
  reflex: string;
  /** The worktree, or outside every project the working directory. */
  folder: string;
  at: number;
}

/** One mark per reflex, since parallel entries may each place a hold. */
function holdMark(reflex: string): string {
  return `hold-${reflex}`;
}

/** Undefined when the user has waived this cause, here or in the conversation that started this subagent. */
export function placeHold(hold: Hold, reflex: string, scene: Scene): StandingHold | undefined {
  const { marks, project, call, home, host } = scene;
  const main = call.agent ? new Marks(home, conversationKey(host.name, call.session)) : marks;
  if (marks.has(waiverMark(hold)) || main.has(waiverMark(hold))) return undefined;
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

export function holdsIn(marks: Marks): StandingHold[] {
  return REFLEX_NAMES.flatMap((name) => marks.get<StandingHold>(holdMark(name)) ?? []);
}

export function describeHold(hold: Hold, { home }: Scene): string {
  const unblock = typedCommand([EXECUTABLE, "unblock", ...homeArguments(home)]);
  return `Rouse has put this conversation on hold. ${hold.message} ` +
    "The hold lifts by itself once that is put right; git and reading still work. " +
    `To go on regardless, the user can send "rouse unblock" as a prompt, or run: ${unblock}`;
}

export function asksToUnblock(event: Event): boolean {
  if (event.kind !== "prompt" || event.text.length > 1_000) return false;
  const [program = "", command, flag] = splitCommand(event.text.trim().replace(/^`|[`.]$/g, ""));
  const isRouse = program === EXECUTABLE || /^rouse(\.exe)?$/i.test(basename(program));
  return isRouse && command?.toLowerCase() === "unblock" && (flag === undefined || flag === "--home");
}

function waiverMark(hold: Hold): string {
  return `waived-${fingerprint(hold.cause)}`;
}
