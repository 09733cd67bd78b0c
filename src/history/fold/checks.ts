// Which commands check the work, whether one failed, and which later run takes its place.
import { type CommandStep, stepsOf } from "./commands.ts";
import type { Check } from "./types.ts";

/** What a step checks. `all` is a task such as `make check`, and `run` a try of the project's own program. */
type Kind = "test" | "lint" | "format" | "types" | "build" | "all" | "run";

interface CheckStep extends CommandStep {
  kind: Kind;
}

const KINDS: [Kind, RegExp][] = [
  ["test", /test|\br?spec\b|jest|mocha|cypress|e2e|phpunit|\b[tn]ox\b|\bbats\b/],
  ["types", /\btsc\b|type-?check|mypy|pyright|^(?:cargo|deno) check/],
  ["format", /fmt|format|prettier|\bblack\b/],
  ["lint", /lint|clippy|ruff|flake8|\bvet\b|rubocop|biome|shellcheck|phpstan/],
  ["build", /build|compile|^(?:make|ninja|gcc|clang|javac)$/],
  ["all", /^(?:\S+ )?(?:run )?(?:check|validate|verify|ci)$|^gh (?:pr checks|run watch)/],
];
/** Programs that look things up, move files or talk to a service. Their failure says nothing about the work. */
const NO_CHECK =
  /^(?:[efr]?grep|rg|ag|ls|cat|bat|head|tail|less|find|fd|which|where|type|command|test|\[+|diff|cmp|stat|file|wc|pgrep|p?kill|ps|lsof|echo|printf|pwd|sed|awk|nl|tree|du|jq|sort|true|false|sleep|export|source|\.|set|mkdir|touch|cp|mv|rm|ln|chmod|tee|for|if|while|done|fi|else|exit|#.*|rouse|git|jj|gh(?! pr checks| run watch)|glab|curl|wget|ssh|scp|open|docker(?! (?:compose )?build)|[A-Z][a-z]+-[A-Z]\w+|\S+ (?:install|i|add|remove|uninstall|sync|view|info|list|show|get|tasks)|npm ci)(?: |$)| --(?:version|help|collect-only|list|listTests|dry-run)(?: |$)/;
/** The command was mistyped or could not start. */
const NEVER_RAN =
  /command not found|is not recognized as|no such (?:task|command|option)|no tests? (?:files )?(?:found|ran)|missing script|script not found|no rule to make|(?:unknown|unrecognized|invalid) (?:command|option|flag|argument)|^usage:|for more information, try|failed to spawn|can't open file|no checks reported|operation not permitted|sandbox/im;
const FAILING =
  /(?<![\w.])[1-9]\d{0,6} (?:tests? )?(?:fail(?:ed|ing|ures?)?|errors?)\b(?! fixed| and| potentially)|^ {0,8}(?:--- )?FAIL(?:ED)?\b|\berror(?:\[E| TS)\d|^\w*AssertionError/m;
const PASSING = /\b(?:pass(?:ed|ing)?|ok|success\w{0,5}|succeeded|0 (?:fail\w*|errors|issues))\b/i;
/** Interrupted, timed out, not started, or killed. */
const NO_VERDICT = [124, 126, 127, 130, 137, 143];
const CHECKS_PENDING = 8;
const TASK_WORD = /^(?:run|run-script|exec|\d+)$/;

/** `followsEdit` lets a try of the project's own program count too. */
export function checkStepsOf(steps: CommandStep[], followsEdit: boolean): CheckStep[] {
  return steps.flatMap((step) => {
    if (NO_CHECK.test(step.words.join(" "))) return [];
    const name = nameOf(step);
    const kind = KINDS.find(([, pattern]) => pattern.test(name))?.[0];
    const isScratch = step.words.some((word) => /^(?:-[ce]?|eval)$|^\/tmp\//.test(word));
    return kind || (followsEdit && !isScratch) ? [{ ...step, kind: kind ?? "run" }] : [];
  });
}

/** A pipe or a later step hides the check's exit code, and then only the output can tell. */
export function verdictOf(steps: CommandStep[], exitCode: number, output: string): "passed" | "failed" | undefined {
  const last = steps.at(-1)!;
  const isOwnCode = !last.isPiped && checkStepsOf([last], true).length > 0;
  const showsFailure = FAILING.test(output);
  if (NO_VERDICT.includes(exitCode) || exitCode < 0) return undefined;
  if (exitCode !== 0 && NEVER_RAN.test(output) && !showsFailure) return undefined;
  if (last.words[0] === "gh" && exitCode === CHECKS_PENDING) return undefined;
  if (isOwnCode) return exitCode === 0 ? "passed" : "failed";
  if (showsFailure) return "failed";
  // A filter that lets lines through shows details, and only the usual words or silence show a pass.
  const isQuiet = exitCode === 0 && !/error|fail/i.test(output) && !(last.isFiltered && output.trim() !== "");
  return PASSING.test(output) || isQuiet ? "passed" : undefined;
}

/**
 * Whether a later run replaces the result of an earlier one: it is of the same kind, whatever the runner, and is not
 * aimed at something else. After an edit, a run that is only narrower counts too, since the old result is out of date.
 */
export function supersedes(later: string, earlier: Check, afterEdit = false): boolean {
  const failed = checkStepsOf(stepsOf(earlier.command), true).at(-1);
  const output = earlier.failure?.lines.join("\n") ?? "";
  return later === earlier.command || checkStepsOf(stepsOf(later), true).some((step) => {
    if (!failed || (step.folder && failed.folder && step.folder !== failed.folder)) return false;
    const isSameProgram = step.words[0] === failed.words[0];
    // Tests cannot run without a build, where one tool does both.
    const builds = step.kind === "test" && isSameProgram && ["build", "types"].includes(failed.kind) &&
      !/^(?:p?npm|yarn|bun|make|just|mise)$/.test(step.words[0]!);
    if (step.kind === "all" || builds) return true;
    if (step.kind !== failed.kind) return failed.kind === "all" && afterEdit;
    const [targets, failedTargets] = [targetsOf(step), targetsOf(failed)];
    if (step.kind === "run") return isSameProgram && targets[0] === failedTargets[0];
    const overlaps = (target: string) =>
      failedTargets.some((other) => other.includes(target) || target.includes(other)) ||
      output.includes(target.split(/[/:]/).at(-1)!);
    return targets.length === 0 || targets.some(overlaps) || (afterEdit && failedTargets.length === 0);
  });
}

// The program, and the subcommands or script that it runs, as in "npm run test:unit".
function nameOf({ words }: CommandStep): string {
  const end = words.findIndex((word, at) => at > 1 && /[./]/.test(word));
  const names = words.slice(0, end < 0 ? undefined : end).filter((word) => !word.startsWith("-")).slice(0, 4);
  return names.map((word) => word.split("/").at(-1)).join(" ");
}

// The files, packages and tests that it is aimed at.
function targetsOf({ words, kind }: CheckStep): string[] {
  const operands = words.slice(1).filter((word) => !word.startsWith("-") && !TASK_WORD.test(word))
    .map((word) => word.replace(/^\.\/|\/$|\/?\.\.\.$|^\.$/g, "")).filter(Boolean);
  const pattern = KINDS.find(([name]) => name === kind)?.[1];
  const task = operands.findIndex((word) => pattern?.test(word) && !/[./]/.test(word));
  return pattern?.test(words[0]!) ? operands.filter((word) => word !== "check") : operands.slice(task + 1);
}
