// Tells what the user typed from what Claude Code writes in the user's name.
import type { Entry } from "../../core/entry.ts";
import { elementOf, promptOrPlan, withoutElements } from "../shared/content.ts";

const HOST_ELEMENTS = [
  "system-reminder",
  "ide_opened_file",
  "ide_selection",
  "ide_diagnostics",
  "user-prompt-submit-hook",
];
const NOT_A_PROMPT =
  /^(?:<(?:command-|local-command-|task-notification|bash-(?:input|stdout|stderr)|teammate-message)|\[Request interrupted|Caveat: The messages below|\w+ hook feedback:|This session is being continued from|Tool loaded\.$)/;
/** What a hook said when it stopped a prompt, and that prompt where the host repeats it. */
const STOPPED_BY_HOOK = /^(?:UserPromptSubmit o|O)peration (?:stopped|blocked) by hook:[^]*?(?:Original prompt: |$)/;
/** It points to the old transcript, below a plan or a summary that is handed to a fresh context. */
const FOOTER = "If you need specific details from before ";
/** What the user types when refusing a tool call comes back as that call's result, with a note of the host's. */
const REFUSAL = /^The user doesn't want to proceed[^]{0,400}? the user said:\n([^]+)/;
const NOTE_AFTER_REFUSAL = "\n\nNote: ";

export function promptEntries(content: string): Entry[] {
  const message = withoutElements(content, HOST_ELEMENTS).replace(STOPPED_BY_HOOK, "");
  // The user's own slash commands start so. Built-in ones start with <command-name>.
  const text = message.startsWith("<command-message>")
    ? ["command-name", "command-args"].map((tag) => elementOf(message, tag) ?? "").join(" ").trim()
    : message.split(`\n${FOOTER}`, 1)[0]!.trim();
  return text && !NOT_A_PROMPT.test(text) ? promptOrPlan(text) : [];
}

export function refusalEntries(result: string): Entry[] {
  const reason = REFUSAL.exec(result)?.[1] ?? "";
  const note = reason.lastIndexOf(NOTE_AFTER_REFUSAL);
  return promptEntries(note < 0 ? reason : reason.slice(0, note));
}

/** Without the host's frame, the model's scratch analysis and the order to carry on. */
export function summaryEntries(content: string): Entry[] {
  const start = /^Summary:/m.exec(content);
  const body = start ? content.slice(start.index + start[0].length) : content.slice(content.indexOf("\n") + 1);
  const text = body.split(new RegExp(`\\n(?:${FOOTER}|(?:Please c|C)ontinue the conversation from)`), 1)[0]!.trim();
  return text ? [{ kind: "summary", text }] : [];
}
