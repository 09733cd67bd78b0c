// From a command line to the steps that it would take. Pure: it runs nothing and reads no file.
import { MAX_LENGTH, OverLimit } from "./limits.ts";
import { mentionsDanger } from "./pretest.ts";
import { withoutQuotedData } from "./quoted_data.ts";
import { readPosix } from "./shell/posix.ts";
import { type Dialect, type Readers, Reading, readScript, Shell } from "./shell/state.ts";
import type { Setting, Step } from "./step.ts";
import { withoutStandIns } from "./text.ts";

export interface Course {
  line: string;
  setting: Setting;
  steps: Step[];
  /** After a syntax error: the steps without any quotes, since a stray one may hide what the writer meant to run. */
  hidden: Step[];
  /** It is past the limits, and names a risky program. */
  isOpaque: boolean;
  /** A part was left unread for want of the Windows readers. */
  needsWindows: boolean;
}

export function courseOf(line: string, dialect: Dialect, setting: Setting, windows: Readers = {}): Course {
  const readers = { posix: readPosix, ...windows };
  const reading = new Reading(setting, readers);
  const isWhole = read(withoutStandIns(line), dialect, reading);
  const second = new Reading(setting, readers);
  if (isWhole && reading.malformed.length > 0) read(reading.malformed.map(unquoted).join("\n"), "posix", second);
  return {
    line,
    setting,
    steps: reading.steps,
    hidden: second.steps,
    isOpaque: !isWhole && mentionsDanger(withoutQuotedData(line, dialect)),
    needsWindows: reading.lacksReader || second.lacksReader,
  };

  function unquoted(script: string): string {
    return withoutQuotedData(script, dialect).replace(/["']/g, "").replace(/[`()]/g, "\n");
  }
}

/** False when the line is past the limits. */
function read(line: string, dialect: Dialect, reading: Reading): boolean {
  if (line.length > MAX_LENGTH) return false;
  try {
    readScript(dialect, line, { shell: new Shell(reading, reading.setting.cwd), input: "", source: line });
    for (const { script, context } of reading.traps) readScript("posix", script, context);
    return true;
  } catch (error) {
    // A RangeError is the parser's own stack running out.
    if (error instanceof OverLimit || error instanceof RangeError) return false;
    throw error;
  }
}
