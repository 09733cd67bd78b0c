// Has `heartbeat.command` retell the heartbeat, in a detached worker. If it fails, the mechanical lines stay.
import { confine } from "../../platform/confine.ts";
import { configuredCommand, run } from "../../platform/process.ts";
import { MINUTE } from "../../platform/system.ts";
import { clip, printable } from "../../platform/text.ts";
import { ownAccess } from "../../state/home.ts";
import { redact } from "../../state/redact.ts";
import { recentCards } from "../../history/cards.ts";
import type { Job } from "../../state/jobs.ts";
import { basisOf, beatsOf, heartbeatLines, rewriteOf, saveRewrite } from "./heartbeat.ts";
import { utcTime } from "../../platform/time.ts";
import { findProject } from "../../state/project.ts";
import { soulCoreFor } from "../../state/soul.ts";

const TIMEOUT = 2 * MINUTE;
const TEXT_LIMIT = 2_000;

export const job: Job = async ([repository = "", folder], home, config) => {
  const { command } = config.heartbeat;
  const soul = soulCoreFor(home, findProject(config, folder ?? repository));
  confine(ownAccess(home), { run: true });
  const beats = beatsOf(recentCards(home, { repository, folder }));
  if (!command || !rewriteOf(home, repository, beats)) return;

  const { code, timedOut, startError, stdout, stderr } = await run(configuredCommand(command), {
    timeoutMs: TIMEOUT,
    endsChildren: true,
    input: `${heartbeatLines(beats, (at) => `${utcTime(at) ?? "unknown"} UTC`)}\n`,
    // The command may well be an agent, whose own end must not start another rewrite.
    cwd: home.root,
    env: { ROUSE_OFF: "1", ...(soul && { ROUSE_SOUL_CORE: soul }) },
    outputLimit: 64 << 10,
  });
  const text = clip(redact(printable(stdout)).trim(), TEXT_LIMIT);
  if (code !== 0 || !text) {
    const why = startError ?? (timedOut ? "timed out" : code === 0 ? "printed nothing" : `exited ${code}`);
    throw new Error([`heartbeat.command: ${why}`, stderr.trim().split("\n")[0]].filter(Boolean).join(": "));
  }
  // Read again: a later conversation, or `rouse forget`, may have overtaken the command.
  const wanted = rewriteOf(home, repository, beatsOf(recentCards(home, { repository, folder })));
  if (wanted?.basis === basisOf(beats)) saveRewrite(home, { ...wanted, text });
};
