import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { MAX_DEPTH, MAX_LENGTH } from "../../src/guard/limits.ts";
import { needsParsing } from "../../src/guard/pretest.ts";
import { RULES } from "../../src/guard/rules/table.ts";
import { posixCommand } from "../../src/platform/quote.ts";
import { CORPUS, findingFor, guardSettings, verdictFor } from "../support/rail.ts";

const SEED = Number(Deno.env.get("ROUSE_TEST_SEED") ?? 1);
const check = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: SEED, numRuns });

const COMMANDS = CORPUS.map(({ command }) => command);
const STOPPED = COMMANDS.filter((command) => findingFor(command));
const WORDS = [...new Set(COMMANDS.flatMap((command) => command.split(" ")))];
const PROGRAMS = RULES.flatMap(({ programs }) => programs?.split(" ") ?? []);
const SYNTAX = [..."\"'`\\^$(){}[]<>|&;#*~=, \n", '""', "''", "$(", "${", "<<E\n", "\\\n", "\0", "\ud83d", "\uE002"];

const dialects = fc.constantFrom("posix", "posix", "powershell", "cmd");
const soups = fc.array(fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...SYNTAX)), { maxLength: 14 })
  .map((words) => words.join(" "));
const damaged = fc.tuple(
  fc.constantFrom(...STOPPED),
  fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom("", ...SYNTAX)), { maxLength: 3 }),
)
  .map(([command, edits]) =>
    edits.reduce(
      (line, [at, cut, put]) => line.slice(0, at % line.length) + put + line.slice(at % line.length + cut),
      command,
    )
  );
const swapped = fc.tuple(fc.constantFrom(...PROGRAMS), fc.constantFrom(...STOPPED))
  .map(([program, command]) => command.replace(/^\S+/, program));

Deno.test("the cheap test never clears a line on which the full rail has a finding", () => {
  const settings = { ask: ["make deploy*", "./scripts/ship.sh"], deny: ["n*m publish", "git commit"] };
  const isSound = (line, dialect) =>
    needsParsing(line, guardSettings(settings)) || !findingFor(line, { dialect, ...settings });
  assertEquals(COMMANDS.filter((line) => !isSound(line, "posix")), []);
  check(20_000, fc.oneof(soups, damaged, swapped), dialects, isSound);
});

Deno.test("the cheap test knows every program that a rule names", () => {
  const verbs = "push delete down artisan manage.py";
  assertEquals(PROGRAMS.filter((program) => !needsParsing(`${program} ${verbs}`, guardSettings())), []);
});

Deno.test("the cheap test clears everyday commands", () => {
  const everyday = [
    "ls -la src",
    "git status && git diff",
    "find . -name '*.ts'",
    "curl -s https://example.com",
    "npm test 2>&1 | tail",
    "rg -n 'a|b' 2>/dev/null; echo $?",
  ];
  assertEquals(everyday.filter((line) => needsParsing(line, guardSettings())), []);
});

Deno.test("no line makes the rail throw, and every reason is short, printable text", () => {
  check(4_000, fc.oneof(soups, damaged, fc.string({ unit: "binary" })), dialects, (line, dialect) => {
    const reason = findingFor(line, { dialect })?.reason ?? "";
    assert(reason.length < 500 && reason.isWellFormed() && !/[\p{Cc}\uE000-\uE005]/u.test(reason), reason);
  });
});

Deno.test("any command is data in a commit message, and keeps its verdict in a nested shell", () => {
  for (const command of COMMANDS) {
    assertEquals(verdictFor(posixCommand(["git", "commit", "-m", command])), "pass", command);
    assertEquals(verdictFor(posixCommand(["sudo", "bash", "-c", command])), verdictFor(command), command);
  }
});

Deno.test("past the limits on length and depth the rail asks if the line names a risky program", () => {
  const nested = (depth, command) => "( ".repeat(depth) + command + " )".repeat(depth);
  assertEquals(verdictFor(nested(20, "rm -rf ~")), "deny");
  assertEquals(findingFor(nested(MAX_DEPTH, "rm -rf build")).rule, "unreadable");
  assertEquals(verdictFor(nested(MAX_DEPTH, "ls")), "pass");

  const long = (length, command) => `cat > a <<'E'\n${"some text\n".repeat(length / 10)}E\n${command}`;
  assertEquals(verdictFor(long(MAX_LENGTH - 100, "rm -rf ~")), "deny");
  assertEquals(verdictFor(long(MAX_LENGTH - 100, "rm -rf build")), "pass");
  assertEquals(findingFor(long(MAX_LENGTH + 100, "rm -rf build")).rule, "unreadable");
});

Deno.test("lines that would expand without bound end in a question", () => {
  const bombs = [
    `echo ${"{a,b}".repeat(60)}`,
    `a=xx; ${"a=$a$a; ".repeat(60)}`,
    `${"for i in 1 2 3 4 5 6 7 8 9; do ".repeat(12)} :${"; done".repeat(12)}`,
    'a=\'eval "$a"; eval "$a"\'; eval "$a"',
    `echo ${"$(".repeat(5_000)}`,
    `${"sudo ".repeat(5_000)}ls`,
  ];
  for (const bomb of bombs) assertEquals(findingFor(`rm -rf build; ${bomb}`)?.rule, "unreadable", bomb.slice(0, 40));
});
