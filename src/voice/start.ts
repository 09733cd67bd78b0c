// At the start of a conversation: pass on what the last scoring found, and have the next one made.
import type { Reaction, Scene } from "../hook/reflex.ts";
import { Daily } from "../state/daily.ts";
import { hasReplies, readCore } from "./log.ts";
import { hasNotice, takeNotice } from "./notice.ts";

export function atStart(corePath: string, { home, slot }: Scene): Reaction | undefined {
  if (slot.page !== 1) return undefined;
  const scoring = hasReplies(home) ? new Daily(home, "drift") : undefined;
  if (!scoring?.isDue && !hasNotice(home)) return undefined;
  return {
    access: { read: [corePath], run: scoring?.isDue },
    async run() {
      const notice = takeNotice(home);
      if (scoring?.claim()) (await import("../worker/jobs.ts")).startJob(home, "drift");
      if (notice?.core !== readCore(corePath).id) return undefined;
      return { sections: [{ part: "briefing", heading: notice.line, body: "" }] };
    },
  };
}
