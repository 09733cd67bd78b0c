// For a host that forgets injected context after each model request. The text sits at the head of the request, so
// it must be the same bytes each time: any change would void the model's prompt cache.
import type { Access } from "../platform/confine.ts";
import type { Answer } from "../core/event.ts";
import type { Scene } from "../core/reflex.ts";
import { respond } from "./respond.ts";
import { REPEATED_CONTEXT } from "./schedule.ts";
import { swallow } from "../state/swallow.ts";

interface Repeated {
  once: string;
  /** Absent when it must be worked out afresh. */
  context?: string;
  held?: boolean;
}

export async function respondAlike(
  scene: Scene,
  confine: (needs: Access[]) => void,
  notices: string[],
): Promise<Answer> {
  const { call, conversation, home, marks } = scene;
  const once = call.events.map((event) => event.once).join();
  const last = await swallow(home, "repeat", () => marks.get<Repeated>(REPEATED_CONTEXT));
  const isRepeat = last?.once === once;
  if (isRepeat && last.context !== undefined) return { context: last.context || undefined };

  // Pre-flight checks run once for a compaction, not at each request; only a hold is worth checking again.
  const mayRun = !isRepeat || last.held;
  const answer = await respond(
    call.events,
    scene,
    (needs) => confine(needs.map((need) => ({ ...need, run: mayRun && need.run }))),
    notices,
  );
  await swallow(home, "repeat", async () => {
    const { redact } = await import("../state/redact.ts");
    const { context = "", stop } = answer;
    // Do not cache text about a hold, which may lift, or text with a secret from the user's files.
    const isLasting = !stop && redact(context) === context;
    const repository = scene.project?.repository;
    marks.set(REPEATED_CONTEXT, { once, repository, conversation, held: Boolean(stop), ...(isLasting && { context }) });
  });
  return isRepeat ? { context: answer.context } : answer;
}
