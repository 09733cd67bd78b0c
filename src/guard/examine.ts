// Judges a line, loading only the readers and the rules that it calls for.
import type { Config } from "../state/config.ts";
import { courseOf } from "./course.ts";
import { judge, type Offence } from "./judge.ts";
import { rulesFor } from "./rules/groups.ts";
import type { Dialect } from "./shell/state.ts";
import type { Setting } from "./step.ts";

/** Undefined when the rail has nothing to say. */
export async function examine(
  line: string,
  dialect: Dialect,
  setting: Setting,
  settings: Config["guard"],
): Promise<Offence | undefined> {
  let course = courseOf(line, dialect, setting);
  if (course.needsWindows) {
    course = courseOf(line, dialect, setting, (await import("./windows/read.ts")).WINDOWS_READERS);
  }
  return judge(course, await rulesFor([...course.steps, ...course.hidden]), settings);
}
