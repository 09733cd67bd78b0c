import type { Event } from "../core/event.ts";
import type { Result, Scene, Section } from "../core/reflex.ts";
import { listFolder } from "../platform/files.ts";
import { asksToUnblock, describeHold, holdsIn, type StandingHold, waiveHold } from "../reflexes/hold.ts";
import { refuses } from "../reflexes/hold_exceptions.ts";
import { Marks, marksFolder } from "../state/marks.ts";

/** What holds make of this call: `placed` are new, and `action` is the prompt or tool call, if it is one. */
export function enforceHolds(placed: StandingHold[], action: Event | undefined, scene: Scene): Promise<Result[]> {
  const earlier = (action ? holdsIn(scene.marks) : [])
    .filter(({ reflex }) => scene.config.reflexes[reflex] !== false && !placed.some((hold) => hold.reflex === reflex));
  const holds = [...placed, ...earlier];
  if (action && asksToUnblock(action)) return Promise.resolve(unblock(holds, scene));
  return Promise.all(holds.map((hold) => enforce(hold, action, scene)));
}

// The user cannot send a subagent a prompt, so one to the conversation frees its subagents too.
function unblock(own: StandingHold[], scene: Scene): Result[] {
  const { home, conversation, marks } = scene;
  const subagents = listFolder(marksFolder(home)).filter((key) => key.startsWith(`${conversation}_`))
    .map((key) => new Marks(home, key));
  const lifted = [...own];
  for (const subagent of subagents) {
    for (const hold of holdsIn(subagent)) {
      waiveHold(subagent, hold);
      lifted.push(hold);
    }
  }
  for (const hold of lifted) waiveHold(marks, hold);
  return lifted.length === 0 ? [] : [{
    aboutHold: true,
    notices: ["Rouse: the hold is lifted for this conversation."],
    sections: tell("The user has lifted the hold; there is no command to run. Go on with the work.", scene),
  }];
}

async function enforce(hold: StandingHold, action: Event | undefined, scene: Scene): Promise<Result> {
  const message = describeHold(hold, scene);
  const refused = !action || await refuses(hold, action, scene.call.cwd, scene.home.configFile);
  if (action?.kind === "tool") return refused ? { verdict: { decision: "deny", reason: message } } : {};
  return {
    aboutHold: true,
    stop: refused ? message : undefined,
    notices: [message],
    sections: tell(`${message} Until then, do nothing but read, use git, repair it or tell the user.`, scene),
  };
}

function tell(text: string, { slot }: Scene): Section[] {
  return [{ part: slot.parts[0]!, heading: `[Rouse] ${text}`, body: "" }];
}
