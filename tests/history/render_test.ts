import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { foldOf, holdsPhrase, loadScenarios, threadOf } from "../support/scenarios.ts";
import { secret } from "../support/secrets.ts";

const GOAL = { user: "Make the importer resume after a crash instead of starting again from the first row." };
const NOUNS = "ledger cache queue parser router schema socket cursor bucket mirror kernel vendor".split(" ");
/** A turn whose long reply competes for the room. */
const wordy = (n) => [{ user: `Explain and tidy part ${n} of the ${NOUNS[n % 12]}` }, { edit: `part${n}.ts` }, {
  say: NOUNS.map((noun, at) => `The ${noun} of part ${n} hands its rows on in step ${at}, and then waits.`).join(" "),
}];
const many = (count, from = 0) => Array.from({ length: count }, (_, n) => wordy(from + n)).flat();

Deno.test("every prompt comes back in the order said, however full the budget", () => {
  const rules = [
    "use pnpm, not npm",
    "can we pin every action to a sha?",
    "No ORM.",
    "テストはけさないで。",
    "actually, use yarn",
  ];
  const text = threadOf([GOAL, ...rules.flatMap((user, n) => [{ user }, { say: "Noted." }, ...many(3, 3 * n)])]);
  const places = rules.map((rule) => text.indexOf(rule));
  assert(places.every((place, n) => place > (places[n - 1] ?? 0)), text);
  assert(text.length > 5_700 && text.length <= 6_000, `${text.length}`);
});

Deno.test("the last reply is whole, and recent work gets more room than old", () => {
  const reply = "The proxy caps bodies at 1 MB; that is the 500.\n- nginx.conf has the limit\n- I am raising it.";
  const text = threadOf(
    [...many(14), { user: "why does the upload return 500?" }, { read: "a" }, { say: reply }],
    4_000,
  );
  assertHolds(text, `Last reply: ${reply.replaceAll("\n", " ")}`);
  const room = (n) => text.split(`of part ${n} hands`).length;
  assert(room(13) > room(1), text);
  assertHolds(threadOf([GOAL, { say: "One test is left to fix." }]), "Last reply: One test is left to fix.");
});

Deno.test("in mid-turn the last few replies come back", () => {
  const findings = ["The token is valid until 2031.", "The retry sends `X-Trace` twice.", "Port 5001 is closed."];
  assertHolds(threadOf([...many(8), GOAL, ...findings.flatMap((say) => [{ say }, { read: "a" }])]), ...findings);
});

Deno.test("a diagnosis that the work has overtaken is left out, and nothing is called a decision or a dead end", () => {
  const text = threadOf([
    ...[{ user: "why does the deploy fail?" }, { read: "ci.yml" }, { say: "The DEPLOY_HOST variable is empty." }],
    ...[{ user: "go ahead" }, { edit: "ci.yml" }, { run: "git checkout -- a.ts" }, { say: "All 12 tests pass." }],
    ...[GOAL, { edit: "importer.ts" }],
  ]);
  assertLacks(text.toLowerCase(), "is empty", "decided", "decision", "dead end", "setback");
});

Deno.test("a list item never comes without what introduces it", () => {
  const items = NOUNS.map((noun, n) => `- change the ${noun} in src/${noun}_${n}.ts`).join("\n");
  const text = threadOf([GOAL, { say: `Here is where it stands.\nWe must not:\n${items}\nThat is all.` }], 500);
  assert(/We must not: (?:… )?- change the/.test(text), text);
});

Deno.test("the open items of the task's plan are shown, and those of an earlier task are not", () => {
  const plan = [{ step: "Save the row", status: "completed" }, { step: "Skip saved rows", status: "in_progress" }];
  const work = [GOAL, { plan }, { edit: "a.ts" }];
  assertHolds(threadOf(work), "Open tasks:\n- Skip saved rows (in progress)\nFiles");
  assertLacks(threadOf([...work, { run: "git commit -am x" }, { say: "All done." }, ...wordy(1)]), "Skip saved rows");
});

Deno.test("the host's summary is quoted as the host's, and only to a reader who lacks it", () => {
  const steps = [GOAL, { kind: "summary", text: "Batches hold 500 rows each, by agreement." }, ...wordy(1)];
  assertHolds(threadOf(steps, 6_000, { withSummary: true }), "From the host's own summary: Batches hold 500 rows");
  assertLacks(threadOf(steps), "Batches hold");
});

Deno.test("files follow a move, and scratch files are not listed", () => {
  const scratch = { kind: "edit", paths: ["/tmp/body.md"] };
  const steps = [GOAL, { edit: "a.ts" }, { edit: "b.ts" }, { edit: "c.ts" }, scratch, {
    run: "git mv a.ts src/d.ts && rm b.ts",
  }];
  assertHolds(`${threadOf(steps)}\n`, "Files edited: c.ts, src/d.ts\n");
});

Deno.test("a prompt said twice is shown once, and a secret never reaches the fold", () => {
  const rule = "Nothing may be written to the source database, not even a marker.";
  const steps = [GOAL, ...wordy(1), { user: rule }, { say: rule }, { user: `${rule} The key is ${secret("pem")}` }, {
    run: `T=${secret("github")} make`,
    exit: 1,
    output: `${"x".repeat(210)} ${secret("openai")}`,
  }, ...wordy(2)];
  assertEquals(threadOf(steps).split(rule).length, 2);
  assertLacks(JSON.stringify(foldOf(steps)), secret("pem").slice(35, 50), "ghp_", "sk-pro");
});

Deno.test("on the scenarios the goal and the rules come back, and nothing forbidden does", () => {
  for (const { name, steps, forbid, expect } of loadScenarios()) {
    const text = threadOf(steps);
    assertLacks(text, ...forbid.map((fact) => fact.text));
    const needed = expect.filter(({ kind }) => ["goal", "constraint", "failure", "next"].includes(kind));
    assert(needed.length > 3);
    assertEquals(needed.filter((fact) => !holdsPhrase(text, fact.text)), [], name);
  }
});

Deno.test("whatever was said, the thread is within its budget, and no quote starts a line", async () => {
  const bits = [
    "importer ",
    "résumé ",
    "😀",
    "\ud83d",
    "漢字仮名",
    ". ",
    "\n",
    "\u2028",
    "- ",
    "```",
    "x".repeat(400),
    "\x1b[31m",
  ];
  const words = fc.array(fc.constantFrom(...bits), { maxLength: 40, size: "max" }).map((all) => all.join(""));
  const step = fc.oneof(
    fc.record({ user: words }),
    fc.record({ say: words }),
    fc.record({ edit: words }),
    fc.record({ run: words.map((text) => `make ${text}`), output: words, exit: fc.nat(1) }),
    fc.record({ plan: fc.array(fc.record({ step: words, status: fc.constant("pending") })) }),
  );
  const OWN_LINE =
    /^(?:Goal: |Files edited: |Still failing: |Last reply: |(?:Earlier tasks|This task|Open tasks|After that):$|- | {2}> )/;
  await fc.assert(
    fc.property(
      fc.array(step, { maxLength: 30, size: "max" }),
      fc.integer({ min: 200, max: 6_000 }),
      (steps, budget) => {
        const text = threadOf(steps, budget);
        assert(text.length <= budget && text.isWellFormed() && !text.includes("\x1b"));
        assertEquals(text.split(/[\n\u2028]/).filter((line) => line && !OWN_LINE.test(line)), []);
      },
    ),
    { seed: 8, numRuns: 150 },
  );
});

Deno.test("the fold stays bounded, and keeps an early rule over any number of short turns", () => {
  const rule = "Nothing may ever be written to the source database, not even a marker for the last row.";
  const [short, long] = [150, 1_500].map((count) => foldOf([GOAL, ...wordy(0), { user: rule }, ...many(count, 1)]));
  assert(JSON.stringify(long).length < 1.1 * JSON.stringify(short).length);
  assertHolds(JSON.stringify(long), rule);
});
