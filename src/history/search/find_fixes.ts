// Finds the errors that a conversation fixed, and how it fixed them.
import { clip, oneLine } from "../../platform/text.ts";
import { errorKey, type Fix } from "../fixes.ts";
import { checkStepsOf, supersedes } from "../fold/checks.ts";
import { flatten, stepsOf } from "../fold/commands.ts";
import { FAILED_CASE } from "../fold/error_lines.ts";
import { isMostlyIn } from "../fold/words.ts";
import { isDistinctive, namesIn } from "./distinctive.ts";
import { opensTurn, type Passage } from "./passages.ts";
import { analyse, wordsIn } from "./terms.ts";
import { replyLine } from "./turns.ts";

interface FoundFix extends Pick<Fix, "keys" | "cases" | "at" | "account"> {
  /** The number of the error's passage, from 0. */
  passage: number;
}

/** The command must pass within so many passages and prompts of the error's last appearance. */
const LOOK_AHEAD = { passages: 40, prompts: 1 };
/** A fix that edited more files is skipped, since it is unclear which edit mattered. */
const MOST_FILES = 6;
const ACCOUNT_LENGTH = 380;
const VARIATION_LENGTH = 160;
const PAGING = / ?2>&1| ?\| ?(?:tail|head)[^;&]*/g;
/** Commands that change nothing. They count neither as a failure nor as a fix. */
const READ_ONLY =
  /^(?:[efr]?grep|rg|ls|cat|head|tail|find|fd|which|test|\[+|diff|stat|wc|ps|echo|printf|pwd|sed(?! -i)|awk|nl|tree|jq|sort|true|sleep|for|done|if|fi|#.*|git (?:-C \S+ )?(?:status|diff|log|show|grep|blame|branch|rev-parse|ls-\w+))(?: |$)/;

export function fixesIn(passages: Passage[]): FoundFix[] {
  const found: FoundFix[] = [];
  const later = new Set<string>();
  // Backwards, since only an error's last appearance can have been fixed.
  for (let number = passages.length - 1; number > 0; number--) {
    const { kind, text } = passages[number]!;
    if (kind !== "error") continue;
    const lines = text.split("\n");
    const distinctive = lines.filter(isDistinctive);
    const keys = distinctive.map(errorKey);
    const cases = distinctive.some(namesIn) ? [] : lines.filter((line) => FAILED_CASE.test(line)).map(errorKey);
    const fix = keys.length > 0 && !keys.some((key) => later.has(key)) && passedAfter(passages, number);
    if (fix) found.push({ keys, cases: cases.length > 0 ? cases : undefined, passage: number, ...fix });
    for (const key of keys) later.add(key);
  }
  return found;
}

function passedAfter(passages: Passage[], error: number): Pick<FoundFix, "at" | "account"> | undefined {
  const failed = flatten(passages[error - 1]!.text);
  if (actionsOf(failed).length === 0) return undefined;
  const errorText = passages[error]!.text;
  const following = passages.slice(error + 1, error + 1 + LOOK_AHEAD.passages);
  const isRerun = ({ kind, text }: Passage) =>
    kind === "command" && repeats(flatten(text), failed, errorText.split("\n"));
  const pass = following.findIndex((each) => each.verdict === "passed" && isRerun(each));
  if (pass < 0 || following.slice(0, pass).filter(opensTurn).length > LOOK_AHEAD.prompts) return undefined;

  // Stop at the first rerun: if that failed with a new error, the later steps were about the new one.
  const between = following.slice(0, following.findIndex((each) => each.verdict && isRerun(each)));
  const passing = oneLine(flatten(following[pass]!.text));
  const isChanged = passing.replace(PAGING, "") !== oneLine(failed).replace(PAGING, "");
  const files = [...new Set(between.filter(({ kind }) => kind === "edit").map(({ text }) => text))];
  const ran = between.findLast(isRemedy)?.text;
  const hasActed = files.length > 0 || (ran !== undefined && !isChanged);
  const isVariation = isChanged && pass === between.length && isMostlyIn(failed, passing, 0.6);
  if (files.length > MOST_FILES || (!hasActed && !isVariation)) return undefined;

  const done = [
    files.length > 0 ? `Edited: ${clip(files.join(", "), 130)}` : ran && `Ran: ${clip(oneLine(flatten(ran)), 100)}`,
    `Then passed: ${clip(passing, hasActed ? 60 : VARIATION_LENGTH)}`,
  ].filter(Boolean).join("\n");
  const after = passages.slice(error + pass + 2, error + pass + 4);
  const remark = explanation(between, after, errorText, hasActed, ACCOUNT_LENGTH - done.length - 10);
  // With nothing said, another command may have passed for another reason. A long one shows nothing once it is cut.
  if (hasActed ? isChanged && !remark : passing.length > VARIATION_LENGTH && !mentions(errorText, remark)) {
    return undefined;
  }
  return { at: following[pass]!.at, account: remark ? `Said: "${remark}"\n${done}` : done };
}

function isRemedy({ kind, verdict, text }: Passage): boolean {
  if (kind !== "command" || verdict !== "passed") return false;
  return actionsOf(flatten(text)).length > 0 && checkStepsOf(stepsOf(flatten(text)), false).length === 0;
}

function actionsOf(command: string): string[] {
  return stepsOf(command).map(({ words }) => words.join(" ")).filter((step) => !READ_ONLY.test(step));
}

function repeats(later: string, failed: string, lines: string[]): boolean {
  const programsOf = (command: string) => checkStepsOf(stepsOf(command), true).map(({ words }) => words[0]);
  const programs = programsOf(failed);
  if (programs.length > 0) {
    return programsOf(later).some((program) => programs.includes(program)) &&
      supersedes(later, { command: failed, failure: { exitCode: 1, lines }, at: 0, offset: 0 });
  }
  const nameOf = (step: string) => step.split(" ").filter((word) => !word.startsWith("-")).slice(0, 2).join(" ");
  const names = actionsOf(later).map(nameOf);
  return actionsOf(failed).every((step) => names.includes(nameOf(step)));
}

// The fullest remark on the way to the fix. What follows the pass is often about the next thing, unless it ends the turn.
function explanation(between: Passage[], after: Passage[], error: string, hasActed: boolean, length: number): string {
  const remarks = (passages: Passage[]) =>
    passages.filter(({ kind, continues }) => kind === "reply" && !continues).map(({ text }) => replyLine(text));
  const onTheWay = between.filter(({ text }, at) => between[at + 1]?.kind !== "prompt" || mentions(error, text));
  const [fullest = ""] = remarks(onTheWay).sort((a, b) => b.length - a.length);
  const [closing = ""] = remarks(after.slice(0, 1));
  const endsTurn = (!after[1] || opensTurn(after[1])) && closing.length <= (hasActed ? 2 : 1) * length;
  const addsClosing = (endsTurn || mentions(error, closing)) && fullest.length < length / 2;
  return clip([fullest, addsClosing && closing].filter(Boolean).join(" … "), length);
}

function mentions(error: string, remark: string): boolean {
  const termsOf = (text: string) => new Set(wordsIn(text).flatMap((written) => analyse(written).parts));
  const mentioned = termsOf(remark);
  return [...termsOf(errorKey(error))].filter((term) => mentioned.has(term)).length >= 2;
}
