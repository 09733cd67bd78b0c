import { assert, assertEquals } from "@std/assert";
import { sentencesOf } from "../../../src/history/fold/sentences.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { foldOf, goalIn, threadOf } from "../../support/scenarios.ts";

const WORK = [{ user: "Export the orders for accounting." }, { edit: "export.ts" }, { say: "A first version is in." }];
const LATER = [{ edit: "export.ts" }, { say: "Done." }];

Deno.test("a letter or a number comes with the option that it picks, and without the agent's other advice", () => {
  const lists = [
    ["| Option | Format |\n|---|---|\n| A | One CSV per month |\n| B | A single spreadsheet |", "B"],
    ["A) One CSV per month\nB) A single spreadsheet", "b"],
    ["- **Option A:** One CSV per month\n- **Option B:** A single spreadsheet", "option B please"],
    ["1. **One CSV per month**\n2. **A single spreadsheet**", "2"],
    ["1. One CSV per month\n2. A single spreadsheet", "2 でお願いします"],
  ];
  for (const [list, user] of lists) {
    const text = threadOf([
      ...WORK,
      { say: `Which format?\n${list}\nI recommend A. Reply with one.` },
      { user },
      ...LATER,
    ]);
    assert(/\[option: [^\]]*A single spreadsheet/.test(text), text);
    assertLacks(text, "One CSV per month", ...(/^[12]/.test(user) ? [] : ["I recommend A"]));
  }
  const two = "Format?\nA. CSV\nB. Spreadsheet\nHow often?\nA. Daily\nB. Weekly";
  assertHolds(threadOf([...WORK, { say: two }, { user: "Q1: B, Q2: A" }, ...LATER]), "B. Spreadsheet … A. Daily");
  assertLacks(threadOf([...WORK, { say: two }, { user: "a header row is missing" }, ...LATER]), "[option");
});

Deno.test("a template gives only what was typed, and a user's own fence under a heading stays", () => {
  const typed = "A tray icon that shows unread parcels, with no sound.";
  const template = (input) =>
    `## Input\n\n\`\`\`text\n${input}\n\`\`\`\n\nAlways weigh the input above before you begin.\n\n## Steps\n\n1. Load the form`;
  const steps = [{ user: template(typed) }, ...LATER, { user: template("") }, ...LATER];
  assertEquals(goalIn(steps), typed);
  assertLacks(threadOf(steps), "Always weigh", "Load the form");
  const own = "## Input\n```text\n1;2;3\n```\nIt must be split at semicolons.\n## Output\nThree cells.";
  assertHolds(threadOf([{ user: own }]), "1;2;3", "split at semicolons");
});

Deno.test("any other template is known when it comes again", () => {
  const rules = Array.from({ length: 8 }, (_, n) => `Step ${n} of the review checklist has to be followed.`).join("\n");
  const [, second] = foldOf([{ user: `Review the parser.\n${rules}` }, ...LATER, {
    user: `Review the scheduler and its retry queue.\n${rules}`,
  }]).turns;
  assertEquals(second.prompt, "Review the scheduler and its retry queue.");
});

Deno.test("of a paste the telling line is kept, until the work has moved on", () => {
  const log = Array.from({ length: 50 }, (_, n) => `2026-01-02 10:00:${n} INFO worker=${n} heartbeat`).join("\n");
  const paste = [...WORK, {
    user: `it dies at night\n${log}\nError: lease expired for row 7\n${log}\nRows start at one.`,
  }];
  assertHolds(threadOf(paste), "it dies at night", "lease expired for row 7", "Rows start at one.");
  assert(threadOf(paste).split("heartbeat").length <= 3);
  const next = [{ user: "give the settings page a dark theme" }, { edit: "theme.css" }];
  assertLacks(threadOf([...paste, ...LATER, ...next]), "lease expired");
});

Deno.test("quotes are exact, and a prompt that starts with a pasted line of Rouse's is kept", () => {
  const exact = ["raise it from 2**10 to 2**16", "ignore src/**/gen/**/*.py", "call __init__ with *args, **kwargs"];
  const pasted = "[Rouse] The work so far (branch main).\nThat is out of date, we use Postgres now.";
  const text = threadOf([...WORK, ...[...exact, pasted].flatMap((user) => [{ user }, { say: `**Noted:** ${user}` }])]);
  assertHolds(text, ...exact, "we use Postgres now");
  assertEquals(text.match(/^\[Rouse/gm), null);
});

Deno.test("sentences end where they end in each script, and not after an abbreviation", () => {
  const texts = sentencesOf("Use version 1.2, e.g. the LTS. Nimm z. B. das hier! 速い。でも「遅い。」は困る？").map((
    { text },
  ) => text.trim());
  assertEquals(texts, ["Use version 1.2, e.g. the LTS.", "Nimm z. B. das hier!", "速い。", "でも「遅い。」は困る？"]);
});
