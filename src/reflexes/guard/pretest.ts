// Spares most commands the parser. It may only err towards parsing.
import type { Tool } from "../../core/event.ts";
import type { Config } from "../../state/config.ts";
import { withoutQuotedData } from "./quoted_data.ts";
import { groupsTriggeredBy, stemsAmong, wordsShown } from "./rules/find_triggers.ts";
import type { Dialect } from "./shell/state.ts";

/** Rules name their own programs. These others run text that the line may put together, or stand for one of those. */
const RUNS_OR_RENAMES = ("xargs parallel rmtree rmsync printf base64 tee powershell pwsh " +
  "ri rd rmdir del erase iex irm iwr invoke ac cpi mi").split(" ");

/** A substitution, or a pipe into anything but a plain filter. */
const MAY_RUN_OUTPUT = /[(`]|\|(?! *(?:jq|head|tail|grep|rg|wc|sort|uniq|cut|tr)(?: |$))/;

/** The same, but only beside one of some words or where a pattern is found. */
const SOME_USES: { programs: string; words?: string; pattern?: RegExp }[] = [
  { programs: "find", words: "delete" },
  { programs: "curl wget fetch http https xh nc", pattern: MAY_RUN_OUTPUT },
  { programs: "gh glab", words: "api", pattern: MAY_RUN_OUTPUT },
  { programs: "aws", words: "s3", pattern: MAY_RUN_OUTPUT },
  { programs: "cmd", pattern: /cmd(?!\/\w\w)/ },
  { programs: "item content", pattern: /(?:remove|copy|move)-item|(?:set|add)-content/ },
  { programs: "python python3 py", pattern: / -m\w/ },
  { programs: "out", words: "file" },
];

// With these the shell can build a word that the line does not show, or write to a file.
const BUILDS_WORDS = /[`\\{>$]|\+=|%[\w()]{1,64}%/;
// A variable that is a whole word, or a whole segment of a path, holds only words that the line shows elsewhere.
const WHOLE_VARIABLE = /\$\?|(?<=[ =/]"?)\$(?:[A-Za-z_]\w*|\{[A-Za-z_]\w*\})(?="?(?:[ \n;|&/]|$))/g;
const TO_NOWHERE = />(?:&\d| ?\/dev\/null)(?=[ \n;|&]|$)/g;
const TO_SCRATCH_FILE = />>? ?(?:\/tmp(?:\/\w[\w.-]*)+|\w[\w/-]*\.log)(?=[ \n;|&]|$)/g;
const MAY_HOLD_SECRET = /[\w.-]{20}|pass|secret|token|key|:\/\//;

export function mayBreakRule(tool: Tool, { guard, admin }: Config): boolean {
  const lists = admin ? { ...guard, ask: [...guard.ask, ...admin.ask], deny: [...guard.deny, ...admin.deny] } : guard;
  return tool.kind === "shell" && needsParsing(tool.command, tool.shell ?? "posix", lists);
}

export function needsParsing(line: string, dialect: Dialect, { ask, deny }: Config["guard"]): boolean {
  const code = withoutQuotedData(line, dialect);
  return hidesSomething(code) || mentionsDanger(code) ||
    [...ask, ...deny].some((entry) => plainText(line).includes(programOf(entry)));
}

export function mentionsDanger(line: string): boolean {
  const text = plainText(line);
  // Quotes may join the parts of a word, or part an option from its value, as in `su -c'rm x'`.
  const shown = wordsShown(text.length === line.length ? text : `${text} ${line.toLowerCase()}`);
  const showsOneOf = (words: string) => words.split(" ").some((word) => shown.has(word));
  return groupsTriggeredBy(stemsAmong(shown), text, () => shown).length > 0 ||
    RUNS_OR_RENAMES.some((word) => shown.has(word)) ||
    SOME_USES.some(({ programs, words, pattern }) =>
      showsOneOf(programs) && (!words || showsOneOf(words)) && (!pattern || pattern.test(text))
    );
}

// A regular expression is compiled when it is first used, so each waits until the line gives cause.
function hidesSomething(line: string): boolean {
  let rest = line;
  if (rest.includes(">")) rest = rest.replace(TO_NOWHERE, " ");
  if (rest.includes(">") && !MAY_HOLD_SECRET.test(plainText(line))) rest = rest.replace(TO_SCRATCH_FILE, " ");
  if (rest.includes("$")) rest = rest.replace(WHOLE_VARIABLE, " ");
  return BUILDS_WORDS.test(rest);
}

function plainText(line: string): string {
  return line.replaceAll('"', "").replaceAll("'", "").replaceAll("^", "").toLowerCase();
}

/** What every line that an entry matches must show. Nothing, for a program that another one can stand for. */
function programOf(entry: string): string {
  const [first = ""] = plainText(entry).trim().split(/\s/);
  const name = first.split(/[\\/]/).at(-1)!.split(/[.@]/)[0]!;
  return /\*|^(?:sh|cd|pushd|popd|head)$/.test(name) ? "" : name;
}
