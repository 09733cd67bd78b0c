// The one line that the worker leaves for the next briefing.
import { exists, rename } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import type { Home } from "../../state/home.ts";
import { discard, isFromLaterRelease, load, save } from "../../state/store.ts";

interface Notice {
  /** The id of the soul core that the replies were scored against. */
  core: string;
  line: string;
}

export function voiceFile(home: Home, name: string): string {
  return join(home.state, "voice", `${name}.json`);
}

export function hasNotice(home: Home): boolean {
  return exists(voiceFile(home, "notice"));
}

export function leaveNotice(home: Home, notice: Notice): void {
  save(voiceFile(home, "notice"), notice);
}

export function dropNotice(home: Home): void {
  discard(voiceFile(home, "notice"));
}

/** Of several conversations that start together, only one gets it. */
export function takeNotice(home: Home): Notice | undefined {
  const told = voiceFile(home, "notice-told");
  if ([told, voiceFile(home, "notice")].some(isFromLaterRelease)) return undefined;
  return rename(voiceFile(home, "notice"), told) ? load<Notice>(told) : undefined;
}
