import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { parseLine } from "../../../src/reflexes/guard/parse_line.ts";
import { checkLine } from "../../../src/reflexes/guard/check.ts";
import { explain } from "../../../src/reflexes/guard/explain.ts";
import { MAX_DEPTH, MAX_LENGTH } from "../../../src/reflexes/guard/limits.ts";
import { parsePlainLine } from "../../../src/reflexes/guard/plain.ts";
import { needsParsing } from "../../../src/reflexes/guard/pretest.ts";
import { rulesFor } from "../../../src/reflexes/guard/rules/groups.ts";
import { TRIGGERS } from "../../../src/reflexes/guard/rules/triggers.ts";
import { deriveTriggers } from "../../../scripts/tasks/rail_triggers.ts";
import { posixCommand } from "../../../src/platform/quote.ts";
import { CORPUS, ENVIRONMENT, explanationFor, guardSettings, RULES, verdictFor } from "../../support/rail.ts";
import { secret } from "../../support/secrets.ts";

const SEED = Number(Deno.env.get("ROUSE_TEST_SEED") ?? 1);
const check = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: SEED, numRuns });

const COMMANDS = CORPUS.map(({ command }) => command);
const STOPPED = COMMANDS.filter((command) => explanationFor(command));
const WORDS = [...new Set(COMMANDS.flatMap((command) => command.split(" ")))];
const ROWS = RULES.flatMap(({ rows }) => rows);
const PROGRAMS = [...new Set(ROWS.flatMap(([programs]) => programs.split(" ")))].filter((name) =>
  /^[\w.:-]+$/.test(name)
);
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

// Lines near the edge of what the cheap test clears: few risky words, and much of the syntax that it invocations over.
const FRAGMENTS = [
  ...["git commit -m ", "grep ", "gh pr ", "echo ", "sh -c ", "eval ", "git push origin ", "write-host ", "cd /etc;"],
  ...["a=r;", "a=m;", "a+=m;", "a=-f;", "a=f;", "$a", "${a}", '"$a"', "r", "m", "(echo m)", "(echo r)", " -rf ~", "-"],
  ...["'; rm -rf ~'", '"rm -rf ~"', "\"$(cat <<'EOF'\nrm -rf ~\nEOF\n)\"", " main", secret("aws"), "$API_TOKEN"],
  ...[
    " > ",
    " >> ",
    "/tmp/a",
    "a.log",
    "/../../etc/hosts",
    "hosts",
    " 2>&1",
    " | sh",
    " ",
    " ",
    ";",
    "&",
    "'",
    '"',
    "\n",
  ],
];
const borderline = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 7, size: "max" }).map((parts) =>
  parts.join("")
);

Deno.test("the cheap test never clears a line on which the full rail has something to say", async () => {
  for (const settings of [{}, { ask: ["make deploy*", "./scripts/ship.sh"], deny: ["git commit"] }]) {
    const isSound = (line, dialect) =>
      needsParsing(line, dialect, guardSettings(settings)) || !explanationFor(line, { dialect, ...settings });
    assertEquals(COMMANDS.filter((line) => !isSound(line, "posix")), []);
    await check(10_000, fc.oneof(soups, damaged, swapped, borderline), dialects, isSound);
  }
});

Deno.test("the cheap test clears nothing when an entry's program is a pattern", () => {
  assert(needsParsing("npm publish", "posix", guardSettings({ deny: ["n*m publish"] })));
});

Deno.test("a line of bare words takes the same invocations with the parser and without", async () => {
  const bare = WORDS.filter((word) => /^[\w./:=@,+-]+$/.test(word));
  const joints = [
    "&&",
    "|",
    "2>&1",
    "cd",
    "rm",
    "xargs",
    "sudo",
    "eval",
    "trap",
    "read",
    "export",
    "time",
    "a=b",
    '"a b"',
    "'-rf'",
    '" x"',
    '"a=b"',
    "..",
  ];
  const lines = fc.array(fc.oneof(fc.constantFrom(...bare), fc.constantFrom(...joints)), { maxLength: 9 })
    .map((words) => words.join(" "));
  let compared = 0;
  await check(6_000, fc.oneof(lines, fc.constantFrom(...COMMANDS)), (line) => {
    const plain = parsePlainLine(line, ENVIRONMENT);
    if (!plain) return;
    compared++;
    assertEquals(plain, parseLine(line, "posix", ENVIRONMENT));
  });
  assert(compared > 1_000);
});

Deno.test("loading only what a line calls for never changes the explanation", async () => {
  const samples = await fc.sample(fc.oneof(damaged, swapped), { seed: SEED, numRuns: 1_000 });
  for (const line of [...COMMANDS, ...samples]) {
    const violation = await checkLine(line, "posix", ENVIRONMENT, { guard: guardSettings() });
    assertEquals(violation && explain(violation), explanationFor(line), line);
  }
});

Deno.test("the table of triggers is the one that the rules give", async () => {
  assert(TRIGGERS === await deriveTriggers(), "Run ./scripts/deno run -A scripts/tasks/rail_triggers.ts");
});

Deno.test("the plainest command of every row is stopped, on the path that a hook takes", async () => {
  const missed = [];
  for (const [programs, subcommands, { flags = "" } = {}] of ROWS.filter((row) => !row[2]?.when)) {
    for (const program of programs.split(" ")) {
      for (const pattern of subcommands.split(", ")) {
        const words = pattern.split(" ").filter((word) => word !== "...").map((word) => word.split("|").at(-1));
        const filled = [program, ...words, flags.split(" ")[0], "x"].join(" ").replaceAll("*", "a");
        const isStopped = needsParsing(filled, "posix", guardSettings()) &&
          await checkLine(filled, "posix", ENVIRONMENT, { guard: guardSettings() });
        if (!isStopped) missed.push(filled);
      }
    }
  }
  assertEquals(missed, []);
});

Deno.test("a line loads only the rules of the programs that it names", async () => {
  const loadedBy = async (line) =>
    (await rulesFor(parseLine(line, "posix", ENVIRONMENT).invocations)).map(({ name }) => name);
  assertEquals(await loadedBy('npm test 2>/dev/null; git status; echo "$(date)"'), []);
  assertEquals(await loadedBy("rsync -a a b"), ["sync-delete"]);
});

Deno.test("the cheap test clears everyday commands", () => {
  const everyday = [
    "ls -la src",
    "git status && git diff",
    "find . -name '*.ts'",
    "curl -s https://example.com",
    "npm test 2>&1 | tail",
    'sed -n 1,20p cmd/app/sign-in.go 2>/dev/null; grep -n "a\\|b" content/index.md',
    "gh api repos/a/b/pulls --jq '.[] | select(.draft)' | head",
    "rg -n 'a|b' 2>/dev/null; echo $?",
    "npm run build > /tmp/build.txt 2>&1; make >> make.log",
    'ls "$HOME/notes" ${OUT} && git log --format="%h %s"',
    "node -e 'console.log(1)'",
    "rg -n 'rm -rf \\$\\{' src",
    'git add -A && git commit -m "fix(api): never rm -rf the cache" && git push -u origin fix-login-form',
    "git commit -m \"$(cat <<'EOF'\nDon't run `git reset --hard`\nEOF\n)\"",
  ];
  assertEquals(everyday.filter((line) => needsParsing(line, "posix", guardSettings())), []);
});

Deno.test("no line makes the rail throw, and every reason is short, printable text", async () => {
  await check(4_000, fc.oneof(soups, damaged, fc.string({ unit: "binary" })), dialects, (line, dialect) => {
    const reason = explanationFor(line, { dialect })?.reason ?? "";
    assert(reason.length < 500 && reason.isWellFormed() && !/[\p{Cc}\uE000-\uE006]/u.test(reason), reason);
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
  assertEquals(explanationFor(nested(MAX_DEPTH, "rm -rf build")).rule, "unreadable");
  assertEquals(verdictFor(nested(MAX_DEPTH, "ls")), "pass");

  const long = (length, command) => `cat > a <<'E'\n${"some text\n".repeat(length / 10)}E\n${command}`;
  assertEquals(verdictFor(long(MAX_LENGTH - 100, "rm -rf ~")), "deny");
  assertEquals(verdictFor(long(MAX_LENGTH - 100, "rm -rf build")), "pass");
  assertEquals(explanationFor(long(MAX_LENGTH + 100, "rm -rf build")).rule, "unreadable");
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
  for (const bomb of bombs) {
    assertEquals(explanationFor(`rm -rf build; ${bomb}`)?.rule, "unreadable", bomb.slice(0, 40));
  }
});
