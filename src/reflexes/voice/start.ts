// At the start of a conversation: pass on what the last scoring found, and have the next one made.
import type { Reaction, Scene } from "../../core/reflex.ts";
import { Daily } from "../../state/daily.ts";
import { isInScope } from "../../state/scope.ts";
import { hasReplies } from "./logged.ts";
import { hasNotice, takeNotice } from "./notice.ts";

export function atStart(corePath: string, { home, project, slot }: Scene): Reaction | undefined {
  if (slot.page !== 1) return undefined;
  const scoring = new Daily(home, "drift");
  if (!scoring.isDue && !hasNotice(home)) return undefined;
  if (!hasReplies(home)) return undefined;
  return {
    access: { read: [corePath], run: scoring.isDue },
    async run() {
      const core = (await import("./log.ts")).readCore(corePath);
      const notice = isInScope(core.scopes, project) ? takeNotice(home) : undefined;
      if (scoring.claim()) (await import("../../state/jobs.ts")).startJob(home, "drift");
      if (notice?.core !== core.id) return undefined;
      return { sections: [{ part: "briefing", heading: notice.line, body: "" }] };
    },
  };
}
