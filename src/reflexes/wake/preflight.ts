// Runs the pre-flight checks: all of them, in order, without a shell, and within one deadline.
import { run } from "../../platform/process.ts";
import { expandHome, now } from "../../platform/system.ts";
import { clip, oneLine, printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import type { PreflightCheck } from "./checks.ts";

export interface CheckResult {
  name: string;
  verdict: "PASS" | "WARN" | "BLOCK";
  /** As a shell would report it: 124 after a timeout, 126 when it cannot be run, 127 when it is not found. */
  code: number;
  /** Bounded, and ending in a note when it was cut. */
  stdout: string;
  /** For the user, when it did not pass. */
  line?: string;
}

/** For all checks together. Hosts are told to wait 300 seconds. */
export const DEADLINE_SECONDS = 270;
/** The time reserved for each later check, so that a slow one cannot use it all. */
const LEAST_SHARE_MS = 2_000;
const OUTPUT_LIMIT = 8_000;
const LINE_LENGTH = 240;

export async function runChecks(
  checks: PreflightCheck[],
  deadlineMs: number = DEADLINE_SECONDS * 1_000,
): Promise<CheckResult[]> {
  const end = now() + deadlineMs;
  const results: CheckResult[] = [];
  for (const [index, check] of checks.entries()) {
    const left = end - now();
    const later = checks.length - index - 1;
    const share = Math.max(left - later * LEAST_SHARE_MS, left / (later + 1), 1);
    results.push(await runCheck(check, Math.ceil(Math.min(check.timeoutSeconds * 1_000, share))));
  }
  return results;
}

/** The first non-empty line, safe to show and to store. */
export function firstLine(text: string): string {
  return safeLine(printable(text).split("\n").find((line) => line.trim()) ?? "");
}

async function runCheck(check: PreflightCheck, timeoutMs: number): Promise<CheckResult> {
  if (check.malformed) return failed(check, 126, "not run, because its entry is malformed", "");
  const argv = [expandHome(check.command), ...check.args];
  const options = { timeoutMs, outputLimit: 4 * OUTPUT_LIMIT, endsChildren: true };
  const { code, timedOut, startError, stdout, stderr } = await run(argv, options);
  const output = bounded(printable(stdout).trim(), OUTPUT_LIMIT);
  if (code === 0) return { name: safeLine(check.name), verdict: "PASS", code, stdout: output };
  if (startError) return failed(check, startError.endsWith("not found") ? 127 : 126, safeLine(startError), output);
  const errorLine = firstLine(stderr);
  if (!timedOut) return failed(check, code!, errorLine || "nothing on stderr", output);
  return failed(check, 124, `timed out after ${timeoutMs / 1_000} s${errorLine && `: ${errorLine}`}`, output);
}

export function bounded(output: string, length: number): string {
  const note = "\n[Rouse: the rest of this output was cut.]";
  return output.length <= length ? output : clip(output, Math.max(1, length - note.length)) + note;
}

export function commandLineOf({ command, args }: PreflightCheck): string {
  return safeLine([command, ...args].join(" ")) || "(no command)";
}

function failed(check: PreflightCheck, code: number, reason: string, stdout: string): CheckResult {
  const { name, required } = check;
  const line = `${required ? "⚠️" : "⚠ WARN"} ${safeLine(name)}: ${commandLineOf(check)} exited ${code} — ${reason}`;
  return { name: safeLine(name), verdict: required ? "BLOCK" : "WARN", code, stdout, line };
}

function safeLine(text: string): string {
  return clip(oneLine(redact(printable(text))), LINE_LENGTH);
}
