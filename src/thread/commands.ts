// What a shell command is for, as far as its words tell. Nothing here needs to be exact: it only ranks and pairs runs.
const PROBE =
  /^(?:[efr]?grep|rg|ag|ls|cat|bat|head|tail|less|find|fd|which|type|command|test|\[|diff|cmp|stat|file|wc|pgrep|pkill|ps|lsof|echo|printf|pwd|cd|sed|awk|nl|tree|du|jq|sort|true|sleep|export|source|set|rouse|git (?:status|log|show|diff|grep|blame|branch|rev-parse|ls-files|config))(?: |$)/;
const UNDO =
  /^(?:git (?:revert|restore|reset|stash(?! (?:pop|apply|list|show))|checkout (?:\S{1,80} )?(?:--|\.|\S{1,200}\.\w{1,8}(?: |$))|(?:rebase|merge|cherry-pick) --abort)|rm |\S{1,40} (?:\S{1,40} )?(?:remove|uninstall|rm|rollback|undo)(?: |$))/;
const WRAPPER =
  /^(?:\w{1,64}=\S{0,500} |(?:sudo|time|env|npx|bunx|nice|timeout \S{1,8}|(?:uv|poetry|pipenv) run|(?:bundle|pnpm) exec|python3? -m) )+/;
/** Flags and words that change how much is printed, not what is run. */
const NOISE = /^(?:-[qvxs]+|--(?:quiet|verbose|silent|no-color|nocapture|color\S*|tb\S*|reporter\S*)|--|run|\d?>\S*)$/;

/** The commands of a line, each without its wrappers and without what it is piped into. */
function stepsOf(command: string): string[] {
  return command.split("\n", 1)[0]!.split(/&&|\|\||;/)
    .map((step) => step.split("|", 1)[0]!.trim().replace(WRAPPER, "").replace(/^\S{0,200}\/(?=[\w.-]+(?: |$))/, ""))
    .filter(Boolean);
}

/** Whether it only looks at things, so that a non-zero exit is an answer and not a failure. */
export function isProbe(command: string): boolean {
  return stepsOf(command).every((step) => PROBE.test(step));
}

export function undoesWork(command: string): boolean {
  return stepsOf(command).some((step) => UNDO.test(step));
}

/** Whether a later run does all that an earlier one did, so that its result replaces the earlier result. */
export function supersedes(later: string, earlier: string, earlierOutput = ""): boolean {
  if (later === earlier) return true;
  const failed = stepsOf(earlier).findLast((step) => !PROBE.test(step));
  return failed !== undefined && stepsOf(later).some((step) => covers(wordsOf(step), wordsOf(failed), earlierOutput));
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
  const operands = (words: string[]) => words.filter((word) => !word.startsWith("-"));
  if (program.replace(/[\d.]+$/, "") !== failedProgram.replace(/[\d.]+$/, "")) return false;
  const within = (word: string) =>
    earlier.some((other) => other === word || other.startsWith(`${word}/`) || other.startsWith(`${word}::`));
  const added = later.filter((word) => !within(word));
  const [subcommand] = operands(earlier);
  const keepsSubcommand = subcommand === undefined || !/^[a-z][\w:-]*$/.test(subcommand) || later.includes(subcommand);
  if (added.length === 0) return keepsSubcommand; // The same run, or a broader one.
  // A run with more flags, or one narrowed to the very thing that failed.
  const keepsAll = earlier.every((word) => later.some((other) => other.startsWith(word)));
  const named = (word: string) => output.includes(word.split(/[/:]/).at(-1)!);
  return keepsAll && operands(added).every(named);
}
