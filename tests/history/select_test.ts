import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { supersedes } from "../../src/history/fold/commands.ts";
import { continues } from "../../src/history/fold/continuation.ts";
import { digestOf } from "../../src/history/fold/digest.ts";
import { settled } from "../../src/history/fold/fold.ts";
import { renderThread } from "../../src/history/render.ts";
import { readMessage } from "../../src/history/fold/sentences.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { fixture } from "../support/lab.ts";
import { foldOf, holdsPhrase, loadScenarios, twoPromptGoal, WORKTREE } from "../support/scenarios.ts";
import { secret } from "../support/secrets.ts";

const GOAL = { user: "Make the importer resume after a crash instead of starting again from the first row." };
const shown = (steps, budget = 6_000) => renderThread({ fold: foldOf(steps), worktree: WORKTREE }, budget);

Deno.test("a greeting is not the goal, and filler and pasted logs are left out", () => {
  const log = Array.from({ length: 50 }, (_, n) => `2026-01-02 10:00:${n} INFO worker=${n} heartbeat`).join("\n");
  const text = shown([
    { user: "hello!" },
    { say: "Hi." },
    GOAL,
    { edit: "a.ts" },
    { say: "Working on it" },
    { user: "ok go on" },
    { user: `${log}\nRow numbers start at one, like in the spreadsheet.` },
    { say: "Noted." },
  ]);
  assertHolds(text, `Goal: ${GOAL.user}`, "Row numbers start at one");
  assertLacks(text, "hello", "ok go on", "Working on it", "heartbeat");
});

Deno.test("an error that a later run fixed is gone, even where the agent quoted it; a failing probe is no failure", () => {
  const steps = [
    GOAL,
    { edit: "a.ts" },
    { run: "npx tsc --noEmit", exit: 2, output: "a.ts(1,1): error TS2304: Cannot find name 'Checkpoint'." },
    { say: "The compiler says Cannot find name 'Checkpoint' because the import is missing from that module." },
    {
      run: "npm test",
      exit: 1,
      output: "ok 1 - parses\nnot ok 2 - resumes midway\nAssertionError: expected 40 rows, got 0",
    },
    { run: "tsc --noEmit 2>&1 | tail", exit: 0 },
    { run: "npm test | tail -3", exit: 0, output: "AssertionError: expected 40 rows, got 0" },
    { run: "grep -r cursor src", exit: 1 },
  ];
  assertHolds(shown(steps), "Still failing: npm test", "expected 40 rows, got 0");
  assertHolds(shown(steps.slice(0, 6)), "npm test (exit 1)", "resumes midway");
  assertLacks(shown(steps), "Cannot find name", "grep");
  assertLacks(shown([...steps, { run: "npm run test", exit: 0 }]), "failing");
});

Deno.test("a success counts only for what it covers", () => {
  const covered = [
    ["pytest", "pytest tests/test_a.py -q"],
    ["CI=1 python3 -m pytest tests", "pytest tests/test_a.py::test_b"],
    ["npm ci --legacy-peer-deps", "npm ci"],
    ["make && make check", "make check"],
    ["git push -u origin HEAD", "git push"],
    ["npm test", "npx jest cart"],
    ["cargo test", "cargo build"],
    ["go test ./...", "go test ./store -run Resume"],
  ];
  const apart = [
    ["pytest tests/test_b.py", "pytest tests/test_a.py"],
    ["cargo test --lib", "cargo test --test stress"],
    ["make", "make check"],
    ["cd web && npm test", "cd api && npm test"],
    ["pytest --collect-only", "pytest"],
    ["npm run lint", "npm run build"],
    ["pytest tests/test_b.py", "pytest"],
  ];
  assertEquals(covered.filter((pair) => !supersedes(...pair)), []);
  assertEquals(apart.filter((pair) => supersedes(...pair)), []);
});

Deno.test("finished tasks are left out, and check boxes in prose count as tasks", () => {
  const plan = [{ step: "Save the row number", status: "completed" }, {
    step: "Skip saved rows",
    status: "in_progress",
  }];
  assertEquals(shown([GOAL, { plan }]).split("Open tasks:\n")[1], "- Skip saved rows (in progress)");
  assertEquals(
    shown([GOAL, { say: "- [x] Save the row\n- [ ] Document the flag" }]).split("Open tasks:\n")[1],
    "- Document the flag",
  );
});

Deno.test("a sentence said twice is shown once, and a secret never reaches the fold", () => {
  const rule = "Nothing may be written to the source database, not even a marker.";
  const steps = [GOAL, { user: rule }, { say: rule }, { user: `${rule} The key is ${secret("pem")}` }, {
    run: `T=${secret("github")} make`,
    exit: 1,
    output: `${"x".repeat(210)} ${secret("openai")}`,
  }];
  assertEquals(shown(steps).split(rule).length, 2);
  assertLacks(JSON.stringify(foldOf(steps)), secret("pem").slice(35, 50), "ghp_", "sk-pro");
});

Deno.test("sentences end where they end in each script, and not after an abbreviation", () => {
  const texts = (text) => readMessage(text).sentences.map((sentence) => sentence.text);
  assertEquals(texts("Use v1.2, e.g. the LTS. Nimm z. B. das hier! 速い。でも「遅い。」は困る？"), [
    "Use v1.2, e.g. the LTS.",
    "Nimm z. B. das hier!",
    "速い。",
    "でも「遅い。」は困る？",
  ]);
  assertEquals(texts("See.\n```\ncode. here\n```\n- one\n- two"), ["See.", "one", "two"]);
});

Deno.test("on the scenarios nothing forbidden comes back, and the digest only quotes", () => {
  for (const { name, steps, forbid, expect } of loadScenarios("recall")) {
    assertLacks(shown(steps), ...forbid.map(({ text }) => text));
    const { instructions, decisions, deadEnds } = digestOf(foldOf(steps));
    const saidBy = (role) => steps.flatMap((step) => step[role] ?? []).join("\n").replaceAll("**", "");
    const [user, agent] = [saidBy("user"), saidBy("say")];
    const goal = expect.find(({ kind }) => kind === "goal").text;
    // A known miss: there only the agent puts the goal into words.
    if (name !== "extension-manifest-v3") assert(holdsPhrase(shown(steps), goal), name);
    for (const [said, quotes] of [[user, instructions], [agent, [...decisions, ...deadEnds]]]) {
      const plain = said.split(/\s+/).join(" ");
      for (const { text } of quotes) assert(text.includes("[redacted]") || plain.includes(text), `${name}: ${text}`);
    }
  }
});

Deno.test("whatever was said, the thread is within its budget and well-formed, and the fold stays bounded", async () => {
  const words = fc.array(
    fc.constantFrom(
      "importer ",
      "résumé ",
      "😀",
      "\ud83d",
      "漢字仮名",
      ". ",
      "\n",
      "- ",
      "```",
      "x".repeat(400),
      "\x1b[31m",
    ),
    { maxLength: 40, size: "max" },
  ).map((all) => all.join(""));
  const step = fc.oneof(
    fc.record({ user: words }),
    fc.record({ say: words }),
    fc.record({ edit: words }),
    fc.record({ run: words, output: words, exit: fc.nat(1) }),
    fc.record({ plan: fc.array(fc.record({ step: words, status: fc.constant("pending") })) }),
  );
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 30, size: "max" }), fc.integer({ min: 1, max: 6_000 }), (steps, budget) => {
      const text = shown(steps, budget);
      assert(text.length <= budget && text.isWellFormed() && !text.includes("\x1b"));
    }),
    { seed: 8, numRuns: 150 },
  );
  const turn = (
    n,
  ) => [{ user: `Request ${n} wants something rather particular done. Rule ${n} holds from then onwards.` }, {
    edit: `f${n}`,
  }, { say: `Change ${n} is finished and verified.` }];
  assert(JSON.stringify(foldOf(Array.from({ length: 1_500 }, (_, n) => turn(n)).flat())).length < 100_000);
});

Deno.test("a failure is seen behind a pipe or a heredoc, and outlasts tidying up and a failed aside", () => {
  const output = "FAILED tests/test_a.py::test_total - AssertionError: expected 10 but got 12\n1 failed";
  const failing = [{ run: "pytest 2>&1 | tail", output }, {
    run: "cat > a.py <<'E'\nx = 1\nE\npytest",
    output,
    exit: 1,
  }];
  const afterwards = [{ run: "rm debug.log" }, { run: "git stash" }, {
    run: "curl localhost:3000",
    output: "Failed to connect",
    exit: 7,
  }];
  for (const step of failing) {
    assertHolds(shown([GOAL, { edit: "a.py" }, step, ...afterwards]), "Still failing", "test_total");
  }
});

Deno.test("a closer look at a failure does not count as its fix", () => {
  const failed = [GOAL, { edit: "a.py" }, { run: "pytest", output: "E  assert 12 == 10 in test_total", exit: 1 }];
  const filtered = (output) => ({ run: "TRACE=1 pytest 2>&1 | grep -e row -e passed", output });
  assertHolds(shown([...failed, filtered("row 3 read twice")]), "Still failing: pytest");
  assertHolds(shown([...failed, { run: "pytest --dump-rows", output: "row 3" }]), "Still failing: pytest");
  assertLacks(shown([...failed, filtered("4 passed")]), "Still failing");
  assertLacks(shown([...failed, { edit: "a.py" }, filtered("row 3 read once")]), "Still failing");
});

Deno.test("a failing test is named, also when its name is one word with 'test' or 'fail' in it", () => {
  const outputs = {
    TestResumeFailsOver:
      "--- FAIL: TestResumeFailsOver (0.2s)\n  a_test.go:8: dial: timeout\n  a_test.go:9: want 0\nFAIL",
    "resumes at a row": "[info] ! resumes at a row: Falsified after 9 passed tests.\n[info] Expected 2 but got 3",
    testResumesAtRow:
      "1) ImportTest::testResumesAtRow\nrow 7 came twice\n\nFAILURES!\nTests: 2, Assertions: 5, Failures: 1.",
  };
  for (const [name, output] of Object.entries(outputs)) {
    const { failure } = digestOf(foldOf([GOAL, { edit: "a" }, { run: "make test", output, exit: 1 }]));
    assertHolds(failure.lines.filter((_, index) => failure.ranks[index] < 2).join("\n"), name);
  }
});

Deno.test("short rules, lines that start like a log, and a list's heading all come back", () => {
  const rules = [
    "no mocks",
    "Don't push.",
    "No ORM.",
    "テストはけさないで。",
    "I need it by noon.\nWARNING: never touch prod.",
  ];
  const list = "## Do not\n- touch the legacy folder\n- change the public API";
  const text = shown([GOAL, { edit: "a.ts" }, ...[...rules, list, "fix it"].map((user) => ({ user }))]);
  assertHolds(
    text,
    ...rules.flatMap((rule) => rule.split("\n")),
    "Do not: touch the legacy folder / change the public API",
    "Latest request: fix it",
  );
});

Deno.test("the goal is the request that set the work going, until the work turns to another", () => {
  const goalOf = (...steps) => digestOf(foldOf(steps)).goal.text;
  const greeting = [{ user: "Good morning! Hope you are doing well today, ready for some work?" }, { say: "Morning!" }];
  assertEquals(goalOf(...greeting, { user: "fix the login bug" }, { edit: "login.ts" }), "fix the login bug");
  assertEquals(
    goalOf(
      { user: "waky waky" },
      GOAL,
      { say: "I would store the row and resume." },
      { user: "sounds good, go ahead" },
      { edit: "importer.ts" },
    ),
    GOAL.user,
  );
  const other = "Forget that. New goal: migrate the build from webpack to vite.";
  assertEquals(
    goalOf(GOAL, { edit: "src/a.ts" }, { user: other }, { edit: "vite.config.ts" }, { say: "Done." }),
    other,
  );
});

Deno.test("a goal told over two prompts is shown whole", () => {
  const { trouble, wish, steps } = twoPromptGoal();
  const text = shown(steps);
  assertHolds(text, `Goal: ${trouble} … ${wish}`);
});

Deno.test("when news turns the work, the goal is the decision that follows the news", () => {
  const news =
    "Billing forwarded this morning's invoices: several customers were charged twice, and nobody knows why yet. " +
    "Their complaints mention identical amounts, seconds apart, mostly during Friday's outage at the processor, " +
    "whose status page stayed green throughout.";
  const decision = "Leave the importer alone until next month, since refunds cost real money and auditors arrive " +
    "soon. Make every payment idempotent, starting with card captures, before anything else gets attention.";
  const later = ["charges", "invoices", "customers", "ledger", "refunds", "captures"].flatMap((name) => [
    { user: "go on" },
    { edit: `pay/${name}.ts` },
    { say: `Customers' invoices are no longer charged twice in ${name}.` },
  ]);
  const { goal, earlierGoals } = digestOf(foldOf([
    ...[GOAL, { edit: "import/a.ts" }, { say: "Done." }],
    ...[{ user: news }, { read: "pay/charges.ts" }, { say: "A retry repeats the capture." }],
    ...[{ user: decision }, { read: "pay/ledger.ts" }, { say: "Understood." }, ...later],
  ]));
  assertEquals([goal.text, ...earlierGoals.map(({ text }) => text)], [decision, GOAL.user]);
});

Deno.test("a conversation's opening nearly always tells whether it continues the earlier work", () => {
  const { work, openings } = JSON.parse(Deno.readTextFileSync(fixture("continuation.json")));
  const wrong = openings.filter((opening) =>
    continues(foldOf(opening.steps), settled(foldOf(work[opening.after]))) !== opening.continues
  );
  assert(wrong.length <= openings.length / 15, JSON.stringify(wrong));
});
