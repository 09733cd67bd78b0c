// Judges a line, loading only the readers and the rules that it calls for.
import type { ParsedLine } from "./parse_line.ts";
import { judge, type RailConfig, type Violation } from "./judge.ts";
import { parsePlainLine } from "./plain.ts";
import { rulesFor } from "./rules/groups.ts";
import type { Dialect } from "./shell/state.ts";
import type { Environment } from "./invocation.ts";

/** Undefined when the rail has nothing to say. */
export async function checkLine(
  line: string,
  dialect: Dialect,
  environment: Environment,
  config: RailConfig,
): Promise<Violation | undefined> {
  const plain = dialect === "posix" && parsePlainLine(line, environment);
  const parsed = plain || await parseFully(line, dialect, environment);
  return judge(parsed, await rulesFor([...parsed.invocations, ...parsed.hidden]), config);
}

async function parseFully(line: string, dialect: Dialect, environment: Environment): Promise<ParsedLine> {
  const { parseLine } = await import("./parse_line.ts");
  const parsed = parseLine(line, dialect, environment);
  if (!parsed.needsWindows) return parsed;
  return parseLine(line, dialect, environment, (await import("./windows/read.ts")).WINDOWS_READERS);
}
