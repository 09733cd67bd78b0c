// An offence put into words.
import type { Verdict } from "../../core/event.ts";
import { clip, oneLine, printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import type { Offence } from "./judge.ts";
import { display } from "./text.ts";

export interface Finding extends Verdict {
  rule: string;
}

export function findingOf({ rule: { name, decision, harm, instead }, source }: Offence): Finding {
  const command = clip(oneLine(printable(redact(display(source)))), 160);
  return { decision, rule: name, reason: `\`${command}\` ${harm}. ${instead}` };
}
