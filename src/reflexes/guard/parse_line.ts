// From a command line to the invocations that it would take. Pure: it runs nothing and reads no file.
import { MAX_LENGTH, OverLimit } from "./limits.ts";
import { mentionsDanger } from "./pretest.ts";
import { withoutQuotedData } from "./quoted_data.ts";
import { readPosix } from "./shell/posix.ts";
import { type Dialect, LineState, type Readers, readScript, Shell } from "./shell/state.ts";
import type { Environment, Invocation } from "./invocation.ts";
import { withoutPlaceholders } from "./text.ts";

export interface ParsedLine {
  line: string;
  environment: Environment;
  invocations: Invocation[];
  /** After a syntax error: the invocations without any quotes, since a stray one may hide what the writer meant to run. */
  hidden: Invocation[];
  /** It is past the limits, and names a risky program. */
  isUnreadable: boolean;
  /** A part was left unread for want of the Windows readers. */
  needsWindows: boolean;
}

export function parseLine(line: string, dialect: Dialect, environment: Environment, windows: Readers = {}): ParsedLine {
  const readers = { posix: readPosix, ...windows };
  const state = new LineState(environment, readers);
  const isWhole = read(withoutPlaceholders(line), dialect, state);
  const second = new LineState(environment, readers);
  if (isWhole && state.malformed.length > 0) read(state.malformed.map(unquoted).join("\n"), "posix", second);
  return {
    line,
    environment,
    invocations: state.invocations,
    hidden: second.invocations,
    isUnreadable: !isWhole && mentionsDanger(withoutQuotedData(line, dialect)),
    needsWindows: state.lacksReader || second.lacksReader,
  };

  function unquoted(script: string): string {
    return withoutQuotedData(script, dialect).replace(/["']/g, "").replace(/[`()]/g, "\n");
  }
}

/** False when the line is past the limits. */
function read(line: string, dialect: Dialect, state: LineState): boolean {
  if (line.length > MAX_LENGTH) return false;
  try {
    readScript(dialect, line, { shell: new Shell(state, state.environment.cwd), input: "", source: line });
    for (const { script, context } of state.traps) readScript("posix", script, context);
    return true;
  } catch (error) {
    // A RangeError is the parser's own stack running out.
    if (error instanceof OverLimit || error instanceof RangeError) return false;
    throw error;
  }
}
