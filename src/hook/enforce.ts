import { REFLEXES } from "../reflexes/table.ts";
import type { Event } from "../core/event.ts";
import { asksToUnblock, describeHold, holdMark, refuses, type StandingHold, waiveHold } from "../reflexes/hold.ts";
import type { Result, Scene } from "../core/reflex.ts";

/** What holds make of this call: `placed` are new, and `action` is the prompt or tool call, if it is one. */
export function enforceHolds(placed: StandingHold[], action: Event | undefined, scene: Scene): Result[] {
  const earlier = REFLEXES
    .filter(({ name }) =>
      action && scene.config.reflexes[name] !== false && !placed.some(({ reflex }) => reflex === name)
    )
    .flatMap(({ name }) => scene.marks.get<StandingHold>(holdMark(name)) ?? []);
  return [...placed, ...earlier].map((hold) => enforce(hold, action, scene));
}

function enforce(hold: StandingHold, action: Event | undefined, scene: Scene): Result {
  const tell = (heading: string) => [{ part: scene.slot.parts[0]!, heading, body: "" }];
  if (action && asksToUnblock(action)) {
    waiveHold(scene.marks, hold);
    return {
      aboutHold: true,
      notices: ["Rouse: the hold is lifted for this conversation."],
      sections: tell("[Rouse] The user has lifted the hold; there is no command to run. Go on with the work."),
    };
  }
  const message = describeHold(hold, scene);
  const refused = !action || refuses(hold, action, scene.call.cwd);
  if (action?.kind === "tool") return refused ? { verdict: { decision: "deny", reason: message } } : {};
  return {
    aboutHold: true,
    stop: refused ? message : undefined,
    notices: [message],
    sections: tell(`[Rouse] ${message} Until then, do nothing but repair it or tell the user.`),
  };
}
