// Signs of real conversations in which a hook failed, or never ran.
import { lastRunFile } from "../../hook/answer.ts";
import type { Host } from "../../hosts/host.ts";
import { DAY, HOUR, MINUTE, now } from "../../platform/system.ts";
import { describeAge, oneLine, plural } from "../../platform/text.ts";
import { type Home, logFolder } from "../../state/home.ts";
import { readLog } from "../../state/log.ts";
import { load } from "../../state/store.ts";
import { findTranscripts, startingPlace } from "../../history/discover.ts";
import { type Finding, warning } from "../../core/finding.ts";

const RECENT_DAYS = 7;
const ERRORS_SHOWN = 5;
const TRANSCRIPTS_OPENED = 5;

/** The latest errors in the log, with repeats counted. */
export function swallowedErrors(home: Home): Finding[] {
  const byCause = new Map<string, { at: number; count: number }>();
  for (const { at, where, message } of readLog(home, "errors")) {
    const cause = oneLine(`${where}: ${message}`);
    if (now() - at < RECENT_DAYS * DAY) byCause.set(cause, { at, count: (byCause.get(cause)?.count ?? 0) + 1 });
  }
  return [...byCause].sort(([, a], [, b]) => b.at - a.at).slice(0, ERRORS_SHOWN).map(([cause, { at, count }]) =>
    warning(
      `A hook swallowed an error ${count > 1 ? `${plural(count, "time")}, last ` : ""}${
        describeAge(now() - at)
      }: ${cause}`,
      `Put right what it names. This goes after ${RECENT_DAYS} days, or with errors*.jsonl in ${logFolder(home)}.`,
    )
  );
}

/**
 * A turn under way is always newer than the last hook run. A new conversation is not, and nor is an hour of work if
 * a hook runs after each reply (`seesReplies`).
 */
export async function missedConversations(
  home: Home,
  host: Host,
  wiredAt: number,
  seesReplies: boolean,
): Promise<Finding[]> {
  const lastRun = load<{ at: number }>(lastRunFile(home, host.name))?.at;
  const since = lastRun === undefined ? wiredAt : lastRun + MINUTE;
  const recent = (await findTranscripts()).filter((file) => file.host === host.name && file.modified > since);
  const places = await Promise.all(
    recent.slice(0, TRANSCRIPTS_OPENED).map(({ path }) => startingPlace(host.name, path)),
  );
  const missed = recent.slice(0, TRANSCRIPTS_OPENED).find(({ modified }, index) =>
    !places[index]?.subagent && ((places[index]?.at ?? 0) > since || (seesReplies && modified > since + HOUR))
  );
  if (!missed) return [];
  const ran = lastRun === undefined ? "no hook has ever run" : `the last hook run was ${describeAge(now() - lastRun)}`;
  return [warning(
    `The transcript ${missed.path} was written ${describeAge(now() - missed.modified)}, but ${ran}.`,
    "Cure any fault here, restart the host with hooks on and without ROUSE_OFF, send a prompt, and check again.",
  )];
}
