// Judges a line, loading only the readers and the rules that it calls for.
import type { Config } from "../../state/config.ts";
import type { Course } from "./course.ts";
import { judge, type Offence } from "./judge.ts";
import { plainCourseOf } from "./plain.ts";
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
  const offenceIn = async (course: Course) =>
    judge(course, await rulesFor([...course.steps, ...course.hidden]), settings);
  // The plain reading can only clear a line. Every denial and question comes from the parser's.
  const plain = dialect === "posix" && plainCourseOf(line, setting);
  if (plain && !await offenceIn(plain)) return undefined;
  return offenceIn(await parsedCourseOf(line, dialect, setting));
}

async function parsedCourseOf(line: string, dialect: Dialect, setting: Setting): Promise<Course> {
  const { courseOf } = await import("./course.ts");
  const course = courseOf(line, dialect, setting);
  if (!course.needsWindows) return course;
  return courseOf(line, dialect, setting, (await import("./windows/read.ts")).WINDOWS_READERS);
}
