import type { Scene, Section } from "../../core/reflex.ts";
import type { Fix } from "../../history/fixes.ts";
import { typedCommand } from "../../platform/quote.ts";
import { EXECUTABLE } from "../../platform/system.ts";
import { clip } from "../../platform/text.ts";
import { homeArguments } from "../../state/home.ts";

const LIMIT = 600;
/** Between the heading, the account and the last line. */
const LINE_ENDS = 4;

export function noticeOf({ date, account, place }: Fix, { home }: Pick<Scene, "home">): Section {
  const heading = `[Rouse] Another conversation got past this error on ${date}. History to verify:`;
  const more = `More: ${typedCommand([EXECUTABLE, "read", ...homeArguments(home), place])}`;
  const room = LIMIT - heading.length - LINE_ENDS;
  const body = account.length + more.length <= room ? `${account}\n${more}` : clip(account, room);
  return { part: "briefing", heading, body };
}
