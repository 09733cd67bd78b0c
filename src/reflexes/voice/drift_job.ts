import { findSoulCore } from "../../state/soul.ts";
import { confineCommand } from "../../state/home.ts";
import { logError } from "../../state/log.ts";
import { redact } from "../../state/redact.ts";
import { load, save } from "../../state/store.ts";
import type { Job } from "../../state/jobs.ts";
import { assess } from "./assess.ts";
import { renewBaseline } from "./baseline.ts";
import { ownerOf, readCore, repliesUnder } from "./log.ts";
import { dropNotice, leaveNotice, voiceFile } from "./notice.ts";
import { RECENT } from "./report.ts";

export const job: Job = async (_, home, { drift: { command: judge } }) => {
  const corePath = findSoulCore(home);
  if (!corePath) return;
  confineCommand(home, { read: [corePath], run: judge !== undefined });

  const core = readCore(corePath);
  const replies = repliesUnder(home, core);
  const newest = replies.at(-1)?.at;
  // Do not score the same replies, or report them, twice.
  if (newest === undefined || load<{ newest: number }>(voiceFile(home, "scored"))?.newest === newest) return;

  renewBaseline(home);
  const { verdict, findings } = await assess(home, core, replies, judge, (error) => logError(home, "drift", error));
  // A judge takes its time, and `rouse forget` may have erased the replies meanwhile.
  if (!repliesUnder(home, core).some(({ at }) => at === newest)) return;
  const provenance = ownerOf(replies.slice(-RECENT));
  if (verdict === "drifting") {
    const line = `[Rouse] Voice drift: ${
      findings.join("; ")
    }. Keep to the soul core; \`rouse drift\` shows the replies.`;
    leaveNotice(home, { core: core.id, line: redact(line), ...provenance });
  } else dropNotice(home);
  save(voiceFile(home, "scored"), { newest, verdict, ...provenance });
};
