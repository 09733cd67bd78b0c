// The rail's answer to a shell command that the cheap test could not clear.
import type { Tool, Verdict } from "../hook/event.ts";
import type { Reaction, Scene } from "../hook/reflex.ts";
import { swallow } from "../hook/swallow.ts";
import { resolve } from "../platform/path.ts";
import { clip } from "../platform/text.ts";
import { appendLog } from "../state/log.ts";
import { redact } from "../state/redact.ts";
import { takeConsent } from "./consent.ts";
import { type Finding, judge } from "./judge.ts";
import { findSite } from "./setting.ts";

export function reactToCommand(tool: Extract<Tool, { kind: "shell" }>, scene: Scene): Reaction {
  const { call, config, home, host } = scene;
  const cwd = tool.cwd ? resolve(call.cwd, tool.cwd) : call.cwd;
  const site = findSite(cwd, scene.project, call.launchFolder ?? call.cwd);
  return {
    access: site.access,
    async run() {
      const finding = judge(tool.command, tool.shell ?? "posix", site.setting(), config.guard);
      if (!finding) return undefined;
      // A full disk must not cost the verdict.
      const consented = finding.decision === "ask" && !host.canAsk &&
        await swallow(home, "guard", () => takeConsent(scene, cwd, tool.command));
      await swallow(
        home,
        "guard",
        () => log(finding, consented ? "passed once" : finding.decision, tool.command, scene),
      );
      return consented ? undefined : { verdict: verdictOf(finding, scene) };
    },
  };
}

function verdictOf({ decision, rule, reason }: Finding, { host, call }: Scene): Verdict {
  if (decision === "deny") return { decision, reason: `Rouse stopped this (rule ${rule}): ${reason}` };
  if (host.canAsk) return { decision, reason: `Rouse asks first (rule ${rule}): ${reason}` };
  const ask = call.agent ? "stop and report it, so that the user can be asked" : "ask the user and end your turn";
  return {
    decision: "deny",
    reason: `Rouse needs the user's consent (rule ${rule}): ${reason} If this very command is needed, ${ask}. ` +
      "Only if they agree, run it again unchanged in the same folder: it will then be let through once.",
  };
}

// Outside every project nothing that was said is stored, so there the line names only the rule.
function log({ rule }: Finding, verdict: string, command: string, { home, host, project, conversation }: Scene): void {
  const said = project && { repository: project.repository, command: clip(redact(command), 500) };
  appendLog(home, "guard", { host: host.name, conversation, verdict, rule, ...said });
}
