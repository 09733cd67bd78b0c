// Plain words joined by `&&` and `|` leave a parser nothing to decide, and loading it is half of the rail's cost.
import type { ParsedLine } from "./parse_line.ts";
import { OverLimit } from "./limits.ts";
import { run } from "./shell/run.ts";
import { LineState, Shell } from "./shell/state.ts";
import type { Environment } from "./invocation.ts";
import { wordsIn } from "./text.ts";
import { isWindowsLine } from "./windows/recognise.ts";

const PLAIN_WORDS = /^\w[\w./-]*(?: (?:[\w./:=@,+-]+|"[\w./:=@,+ -]+"|'[\w./:=@,+ -]+')){0,40}(?: 2>&1)?$/;
const WORD = /"([^"]+)"|'([^']+)'|[^ ]+/g;
const LONGEST = 2000;
/** Words that change how the shell reads what follows. */
const GRAMMAR = wordsIn(
  "if then elif else fi for select in while until do done case esac function coproc time " +
    "export declare typeset local readonly alias let",
);

/** What the parser would find. Undefined for any other line, or one that starts another shell. */
export function parsePlainLine(line: string, environment: Environment): ParsedLine | undefined {
  if (line.length > LONGEST) return undefined;
  const pipelines = line.split(" && ").map((pipeline) => pipeline.split(" | "));
  if (!pipelines.flat().every(isPlain)) return undefined;

  const state = new LineState(environment, {});
  const shell = new Shell(state, environment.cwd);
  try {
    for (const pipeline of pipelines) follow(pipeline, shell);
  } catch (error) {
    if (error instanceof OverLimit) return undefined;
    throw error;
  }
  const { invocations, lacksReader, traps } = state;
  if (lacksReader || traps.length > 0 || isWindowsLine(line, invocations, false)) return undefined;
  return { line, environment, invocations, hidden: [], isUnreadable: false, needsWindows: false };
}

function isPlain(command: string): boolean {
  return PLAIN_WORDS.test(command) && !GRAMMAR.includes(wordsIn(command)[0]!);
}

function follow(pipeline: string[], shell: Shell): void {
  let input = "";
  for (const source of pipeline) {
    const words = Array.from(source.matchAll(WORD), ([word, double, single]) => double ?? single ?? word).filter((
      word,
    ) => word !== "2>&1");
    input = run(words, { shell: pipeline.length > 1 ? shell.subshell() : shell, input, source });
  }
}
