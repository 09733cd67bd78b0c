// What the host is told about a violation, and what is logged.
import type { Verdict } from "../../core/event.ts";
import type { Scene } from "../../core/reflex.ts";
import { swallow } from "../../state/swallow.ts";
import { clip } from "../../platform/text.ts";
import { appendLog } from "../../state/log.ts";
import { redact } from "../../state/redact.ts";
import { CONSENT_WORD } from "./agreement.ts";
import { takeConsent } from "./consent.ts";
import { explain, type Explanation } from "./explain.ts";
import type { Violation } from "./judge.ts";

/** Undefined when the command may run this once. */
export async function answer(
  violation: Violation,
  command: string,
  cwd: string,
  scene: Scene,
): Promise<Verdict | undefined> {
  const { home, host } = scene;
  const explanation = explain(violation);
  // A full disk must not cost the verdict.
  const consented = explanation.decision === "ask" && !host.canAsk &&
    await swallow(home, "guard", () => takeConsent(scene, cwd, command));
  scene.afterAnswer.push(() => log(explanation, consented ? "passed once" : explanation.decision, command, scene));
  return consented ? undefined : verdictOf(explanation, scene);
}

function verdictOf({ decision, rule, reason }: Explanation, { host, call }: Scene): Verdict {
  if (decision === "deny") return { decision, reason: `Rouse stopped this (rule ${rule}): ${reason}` };
  if (host.canAsk) return { decision, reason: `Rouse asks first (rule ${rule}): ${reason}` };
  const ask = call.agent ? "stop and report it, so that the user can be asked" : "ask the user and end your turn";
  return {
    decision: "deny",
    reason: `Rouse needs the user's consent (rule ${rule}): ${reason} If this very command is needed, ${ask}. ` +
      `If their next message is a plain yes, or the word "${CONSENT_WORD}", run it again unchanged in the same folder: ` +
      "it will then be let through once.",
  };
}

// Outside every project nothing that was said is stored, so there the line names only the rule.
function log(
  { rule }: Explanation,
  verdict: string,
  command: string,
  { home, host, project, conversation }: Scene,
): void {
  const said = project && { repository: project.repository, command: clip(redact(command), 500) };
  appendLog(home, "guard", { host: host.name, conversation, verdict, rule, ...said });
}
