// For hosts that cannot ask: a command that was refused with a question may run once if the user's next prompt agrees.
import type { Scene } from "../../core/reflex.ts";
import { sha256 } from "../../platform/hash.ts";
import { encodeText } from "../../platform/text.ts";
import { conversationKey, Marks } from "../../state/marks.ts";
import { isAgreement } from "./agreement.ts";

const MOST_KEPT = 32;

/** Hashes of folder and command: nothing that was said is stored. */
interface Asked {
  /** Refused since the last prompt. */
  waiting: string[];
  /** Agreed to in that prompt, and free to run once until the next. */
  granted: string[];
}

/** If the user agrees, what was waiting may run. Either way, passes that were not used lapse. */
export function notePrompt(prompt: string, scene: Scene): void {
  const marks = sharedMarks(scene);
  store(marks, { waiting: [], granted: isAgreement(prompt) ? load(marks).waiting : [] });
}

/** True, once, if the user has agreed since this was refused. Otherwise it now waits for them. */
export async function takeConsent(scene: Scene, cwd: string, command: string): Promise<boolean> {
  const key = await sha256(encodeText(JSON.stringify([cwd, command.trim()])));
  const marks = sharedMarks(scene);
  const { waiting, granted } = load(marks);
  const isGranted = granted.includes(key);
  const without = (keys: string[]) => keys.filter((other) => other !== key);
  store(marks, {
    waiting: isGranted ? waiting : [...without(waiting), key].slice(-MOST_KEPT),
    granted: without(granted),
  });
  return isGranted;
}

// A subagent gets no prompts, so its questions wait with its parent's, and either of them may use the answer.
function sharedMarks({ call, host, home, marks }: Scene): Marks {
  return call.agent ? new Marks(home, conversationKey(host.name, call.session)) : marks;
}

function load(marks: Marks): Asked {
  const { waiting, granted } = marks.get<Partial<Asked>>("asked") ?? {};
  return { waiting: Array.isArray(waiting) ? waiting : [], granted: Array.isArray(granted) ? granted : [] };
}

function store(marks: Marks, asked: Asked): void {
  if (asked.waiting.length + asked.granted.length > 0) marks.set("asked", asked);
  else marks.delete("asked");
}
