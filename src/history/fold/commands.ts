// What a shell command is for, as far as its words tell. Nothing here needs to be exact: it only ranks and pairs runs.
const PROBE =
  /^(?:[efr]?grep|rg|ag|ls|cat|bat|head|tail|less|find|fd|which|type|command|test|\[|diff|cmp|stat|file|wc|pgrep|p?kill|ps|lsof|echo|printf|pwd|cd|sed|awk|nl|tree|du|jq|sort|true|sleep|export|source|set|mkdir|touch|cp|mv|rm|ln|chmod|rouse|git (?:status|log|show|diff|grep|blame|branch|stash|rev-parse|ls-files|config))(?: |$)| --(?:version|help|collect-only|list|listTests)(?: |$)/;
const UNDO =
  /^(?:git (?:revert|restore|reset|checkout (?:\S{1,80} )?(?:--|\.|\S{1,200}\.\w{1,8}(?: |$))|(?:rebase|merge|cherry-pick) --abort)|\S{1,40} (?:\S{1,40} )?(?:remove|uninstall|rollback|undo)(?: |$))/;
const CHECK = /test|spec|lint|check|build|jest|mocha|clippy|mypy|\btsc\b/;
const WRAPPER =
  /^(?:\w{1,64}=\S{0,500} |(?:sudo|time|env|npx|bunx|nice|timeout \S{1,8}|(?:uv|poetry|pipenv) run|uv(?= pip)|(?:bundle|pnpm) exec|python3? -m) )+/;
/** Flags and words that change how much is printed or how fast it goes, not what is run. */
const NOISE =
  /^(?:-[qvxs]+|-[nj]\d*|\d{1,2}|--(?:quiet|verbose|silent|no-color|nocapture|color\S*|tb\S*|reporter\S*)|--|run|\d?>\S*)$/;
const UNIT_RUNNERS = ["pytest", "jest", "vitest", "mocha", "rspec", "phpunit"];
const TASK_RUNNERS = ["npm", "pnpm", "yarn", "bun", "make", "just", "task"];

/** A script on one line, without the text of its heredocs. */
export function flatten(script: string): string {
  const lines: string[] = [];
  let terminator: string | undefined;
  for (const line of script.replaceAll("\\\n", " ").split("\n")) {
    if (terminator === undefined) {
      if (line.trim()) lines.push(line.trim());
      terminator = /<<-? ?["']?(\w+)/.exec(line)?.[1];
    } else if (line.trim() === terminator) terminator = undefined;
  }
  return lines.join("; ");
}

/** The commands of a line, each without its wrappers and without what it is piped into. */
function stepsOf(command: string): string[] {
  return command.split(/&&|\|\||;/)
    .map((step) => step.split("|", 1)[0]!.trim().replace(WRAPPER, "").replace(/^\S{0,200}\/(?=[\w.-]+(?: |$))/, ""))
    .filter(Boolean);
}

/** Whether it only looks at things or moves files, so that a non-zero exit says nothing about the work. */
export function isProbe(command: string): boolean {
  return stepsOf(command).every((step) => PROBE.test(step));
}

/** Whether it tests, lints or builds. */
export function isCheck(command: string): boolean {
  return stepsOf(command).some((step) => !PROBE.test(step) && CHECK.test(step.split(" ", 3).join(" ")));
}

export function undoesWork(command: string): boolean {
  return stepsOf(command).some((step) => UNDO.test(step));
}

/** The names of the files that it deletes or moves. */
export function removedNames(command: string): string[] {
  return stepsOf(command).flatMap((step) => {
    const [, verb, rest] = /^(?:git )?(rm|mv) (.+)/.exec(step) ?? [];
    return rest ? wordsOf(rest).slice(0, verb === "mv" ? -1 : undefined) : [];
  });
}

/** Whether a later run does all that an earlier one did, so that its result replaces the earlier result. */
export function supersedes(later: string, earlier: string, earlierOutput = ""): boolean {
  if (later === earlier) return true;
  const [laterSteps, earlierSteps] = [stepsOf(later), stepsOf(earlier)];
  const [here, there] = [laterSteps, earlierSteps].map((steps) =>
    steps.findLast((step) => step.startsWith("cd "))?.split("/").at(-1)
  );
  const failed = earlierSteps.findLast((step) => !PROBE.test(step));
  if (failed === undefined || (here && there && !here.endsWith(there.replace("cd ", "")))) return false;
  return laterSteps.some((step) => !PROBE.test(step) && covers(wordsOf(step), wordsOf(failed), earlierOutput));
}

export function sharesWords(first: string, second: string): boolean {
  const [some, others] = [wordsOf(first), wordsOf(second)];
  return some.filter((word) => others.includes(word)).length * 2 >= some.length;
}

function wordsOf(step: string): string[] {
  const words = step.split(/\s+/).map((word) => word.replace(/^["']|["']$/g, "").replace(/^\.\/|\/$|\/?\.\.\.$/g, ""));
  return words.filter((word) => word !== "" && !NOISE.test(word));
}

function covers(
  [program = "", ...later]: string[],
  [failedProgram = "", ...earlier]: string[],
  output: string,
): boolean {
  // The project's own `test` task runs its unit tests.
  if (UNIT_RUNNERS.includes(failedProgram) && TASK_RUNNERS.includes(program) && later.join() === "test") return true;
  if (program.replace(/[\d.]{1,8}$/, "") !== failedProgram.replace(/[\d.]{1,8}$/, "")) return false;
  if (program === "git") return later[0] === earlier[0];
  if (["build", "compile"].includes(earlier[0]!) && later[0] === "test") return !TASK_RUNNERS.includes(program);

  const operands = (words: string[]) => words.filter((word) => !word.startsWith("-"));
  const isBelow = (folder: string) => (other: string) =>
    other === folder || other.startsWith(`${folder}/`) || other.startsWith(`${folder}::`);
  const added = later.filter((word) => !earlier.some(isBelow(word)));
  const [subcommand] = UNIT_RUNNERS.includes(program) ? [] : operands(earlier);
  const keepsSubcommand = subcommand === undefined || !/^[a-z][\w:-]*$/.test(subcommand) || later.includes(subcommand);
  if (added.length === 0) return keepsSubcommand; // The same run, or a broader one.

  // A run with more flags, or one of the very place that failed.
  const isNamed = (word: string) => output.includes(word.split(/[/:]/).at(-1)!);
  const keepsAll = earlier.every((word) => later.some((other) => other.startsWith(word)));
  return keepsAll
    ? operands(added).every(isNamed)
    : UNIT_RUNNERS.includes(program) && added.every((word) => output.includes(word));
}
