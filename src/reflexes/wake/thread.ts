// What a wake shows of the thread: a line of the status block and, when the user asked, the thread itself.
import type { Section } from "../../core/reflex.ts";
import type { Access } from "../../platform/confine.ts";
import { now } from "../../platform/system.ts";
import { clip, describeAge, oneLine } from "../../platform/text.ts";
import { projectPaths } from "../../state/project.ts";
import { type Card, recentCards } from "../../history/cards.ts";
import { latestWorkIn } from "../../history/latest.ts";
import type { Occasion, WakeRequest } from "./directions.ts";

interface ThreadPlan {
  access: Access;
  read(): Promise<{ card: Card; section?: Section } | undefined>;
}

export async function planThread(request: WakeRequest, occasion: Occasion): Promise<ThreadPlan | undefined> {
  const { home, config, project, conversation } = request;
  if (!project || config.reflexes.thread === false || occasion === "compaction") return undefined;
  if (occasion === "asked") {
    const hasWork = recentCards(home, project).some((card) => card.conversation === conversation && card.work);
    const { latestBrief } = await import("../../history/briefs.ts");
    return latestBrief(home, config, project, hasWork ? undefined : conversation);
  }
  // In an automatic wake the thread reflex delivers the thread, so only the status line is needed.
  return {
    access: { read: projectPaths(project) },
    read() {
      const card = latestWorkIn(recentCards(home, project), project);
      return Promise.resolve(card && { card });
    },
  };
}

export function describeWork({ goal, at, state }: Card): string {
  const title = goal ? clip(oneLine(goal), 120) : "unknown / not persisted";
  return `${title}, ${describeAge(now() - at)}${state === "done" ? ", done" : ""}`;
}
