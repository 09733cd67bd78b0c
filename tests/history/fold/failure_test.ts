import { assertEquals } from "@std/assert";
import { supersedes } from "../../../src/history/fold/checks.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { threadOf } from "../../support/scenarios.ts";

const WORK = [{ user: "Make the importer resume after a crash." }, { edit: "a.py" }];
const OUTPUT = "FAILED tests/test_a.py::test_total - AssertionError: expected 10 but got 12\n1 failed";
const FAILS = { run: "npm test", output: OUTPUT, exit: 1 };
const failing = (...steps) => /^Still failing: (.*)/m.exec(threadOf([...WORK, ...steps]))?.[1];

Deno.test("a typo, a look-up and a command that never ran are no failures of the work", () => {
  const harmless = [
    ["gh pr reviews 7", "unknown command", 1],
    ["git checkout mian", "error: pathspec did not match", 1],
    ["grep -r cursor tests", "", 1],
    ["curl localhost:3000", "Failed to connect", 7],
    ["npm run tset", "Missing script: tset", 1],
    ["pytest", "bash: pytest: command not found", 127],
    ["pip install pytest-xdist", "ERROR: no network", 1],
    ["npm run build | tail -3", "built with 0 errors", 0],
    ["npm test; rg leftover", "12 passed", 1],
    ["uv run pytest", "error: Failed to spawn: `pytest`", 2],
    ["checker validate --deep", "error: bad value\n\nFor more information, try '--help'.", 2],
    ["gh pr checks 7", "lint pending", 8],
    ['python -c "import x"', "ModuleNotFoundError: x", 1],
  ];
  for (const [run, output, exit] of harmless) assertEquals(failing({ run, output, exit }), undefined, run);
});

Deno.test("a failure is seen behind a pipe or a heredoc, and outlasts tidying up and a failed aside", () => {
  const afterwards = [{ run: "rm debug.log" }, { run: "git stash" }, { run: "curl localhost:3000", exit: 7 }];
  assertEquals(failing({ run: "pytest 2>&1 | tail", output: OUTPUT }, ...afterwards), "pytest 2>&1 | tail");
  assertHolds(failing({ ...FAILS, run: "cat > a.py <<'E'\nx = 1\nE\npytest" }, ...afterwards), "pytest (exit 1)");
  assertEquals(failing({ run: "python a.py", output: "KeyError: row", exit: 1 }), "python a.py (exit 1)");
  assertEquals(failing(FAILS, { edit: "a.py" }), "npm test (exit 1; not run since the last edit)");
});

Deno.test("behind a pipe, only a line that tells of an error shows that it has come again", () => {
  const run = 'echo "===TEST==="; npm test 2>&1 | tail -5';
  for (const always of ["===TEST===", "src/orders/importer.test.ts:"]) {
    const failed = { run, output: `${always}\n 1 fail` };
    assertEquals(failing(failed), run);
    assertEquals(failing(failed, { run, output: `${always}\n 12 pass\n 0 fail` }), undefined, always);
  }
  const error = "KeyError: cannot find the row total";
  assertEquals(failing({ run, output: `${error}\n 1 fail` }, { run, output: `ok\n${error}` }), run);
});

Deno.test("a later pass of the same kind replaces a failure, whatever the runner, unless it is aimed elsewhere", () => {
  const replaces = ([later, command]) => supersedes(later, { command, failure: { lines: [] } });
  const same = [
    ["pnpm test", "npm test"],
    ["npx vitest run", "npm run test"],
    ["make test", "pytest tests/test_a.py -q"],
    ["CI=1 python3 -m pytest tests", "pytest tests/test_a.py::test_b"],
    ["npm test", "npx jest cart"],
    ["cargo test", "cargo build"],
    ["go test ./...", "go test ./store -run Resume"],
    ["pnpm lint", "npx eslint ."],
    ["make && make check", "npx tsc --noEmit"],
  ];
  const apart = [
    ["pytest tests/test_b.py", "pytest tests/test_a.py"],
    ["pytest tests/test_b.py", "pytest"],
    ["make", "make check"],
    ["cd web && npm test", "cd api && npm test"],
    ["pytest --collect-only", "pytest"],
    ["npm run lint", "npm run build"],
    ["cargo check", "cargo test"],
  ];
  assertEquals([same.filter((pair) => !replaces(pair)), apart.filter(replaces)], [[], []]);
  assertEquals(failing(FAILS, { run: "pnpm test", output: "12 passed" }), undefined);
});

Deno.test("a failure lasts for its own turn and the next that does work, and not after it was taken back", () => {
  const turn = (file) => [{ user: `Now tidy up ${file} as well` }, { edit: file }, { say: "Done." }];
  assertHolds(failing(FAILS, { user: "thanks" }, { say: "Welcome." }, ...turn("b.py")), "npm test");
  assertEquals(failing(FAILS, ...turn("b.py"), ...turn("c.py")), undefined);
  assertEquals(failing(FAILS, { run: "git checkout -- a.py" }), undefined);
});

Deno.test("a closer look at a failure is not its fix", () => {
  const filtered = (output) => ({ run: "TRACE=1 npm test 2>&1 | grep -e row -e passed", output });
  assertHolds(failing(FAILS, filtered("row 3 read twice")), "npm test");
  assertEquals(failing(FAILS, filtered("4 passed")), undefined);
});

Deno.test("an error that a later run fixed is gone, even where the agent quoted it", () => {
  const text = threadOf([
    ...WORK,
    { run: "npx tsc --noEmit", exit: 2, output: "a.ts(1,1): error TS2304: Cannot find name 'Checkpoint'." },
    { say: "The compiler says Cannot find name 'Checkpoint' in that module. The import went with the old helper." },
    { run: "tsc --noEmit 2>&1 | tail" },
  ]);
  assertLacks(text, "Cannot find name", "failing");
  assertHolds(text, "The import went with the old helper.");
});

Deno.test("the failing test is named, also when its name is one word with 'test' or 'fail' in it", () => {
  const outputs = {
    TestResumeFailsOver:
      "--- FAIL: TestResumeFailsOver (0.2s)\n  a_test.go:8: dial: timeout\n  a_test.go:9: want 0\nFAIL",
    "resumes at a row": "[info] ! resumes at a row: Falsified after 9 passed tests.\n[info] Expected 2 but got 3",
    testResumesAtRow: "1) ImportTest::testResumesAtRow\nrow 7 came twice\n\nFAILURES!\nTests: 2, Failures: 1.",
  };
  for (const [name, output] of Object.entries(outputs)) {
    assertHolds(threadOf([...WORK, { run: "make test", output, exit: 1 }], 2_000), name);
  }
});
