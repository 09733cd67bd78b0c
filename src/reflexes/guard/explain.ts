// A violation put into words.
import type { Verdict } from "../../core/event.ts";
import { clip, oneLine, printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import type { Violation } from "./judge.ts";
import { display } from "./text.ts";

export interface Explanation extends Verdict {
  rule: string;
}

export function explain({ name, decision, harm, instead, source }: Violation): Explanation {
  const command = clip(oneLine(printable(redact(display(source)))), 160);
  return { decision, rule: name, reason: `\`${command}\` ${harm}. ${printable(redact(instead))}` };
}
