import { assert, assertEquals } from "@std/assert";
import { continues } from "../../../src/history/fold/continuation.ts";
import { titleOf } from "../../../src/history/fold/goal.ts";
import { tasksOf } from "../../../src/history/fold/tasks.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { fixture } from "../../support/lab.ts";
import { foldOf, goalIn, twoPromptGoal } from "../../support/scenarios.ts";

const VAT = "The invoice page shows the wrong VAT for Austria, please look into it.";
const done = (request, file) => [{ user: request }, { edit: file }, { say: "That is in place." }];
const FIRST_TASK = done(VAT, "vat.ts");
const COMMIT = [{ run: "git commit -am fix && git push" }, { say: "Pushed as 4f2a9c1." }];

Deno.test("a short question and a yes change the task, and the goal has the offer that was taken", () => {
  const login = [
    { user: "why is the login so slow?" },
    { say: "It hashes the password twice. Shall I drop the second hash?" },
    { user: "yes" },
    { edit: "login.ts" },
  ];
  for (const between of [[], [{ user: "commit and push" }, ...COMMIT]]) {
    const goal = goalIn([...FIRST_TASK, ...between, ...login]);
    assertHolds(goal, "why is the login so slow?", "yes", "Shall I drop the second hash?");
    assertLacks(goal, "VAT");
  }
});

Deno.test("a follow-up is no new goal, in a language with a word list or without one", () => {
  const followUps = [
    [{ user: "commit it" }, ...COMMIT],
    [{ user: "commit it" }],
    [{ user: "can you put this into two commits for me" }, ...COMMIT],
    [{ user: "go on" }, { edit: "other.ts" }, { say: "Done." }],
    [{ user: "thanks, thats all done" }, { say: "You are welcome." }],
    [{ user: "thanks, thats all done" }],
    [{ user: "jatka vain" }, { edit: "other.ts" }, { say: "Valmis." }],
    [{ user: "lähetä muutokset palvelimelle nyt heti" }, ...COMMIT],
    [{ user: "Cảm ơn bạn nhiều lắm nhé" }, { say: "Không có gì." }],
    [{ user: "続けてください" }, { edit: "other.ts" }],
  ];
  for (const steps of followUps) {
    assertEquals(goalIn([...FIRST_TASK, ...steps]), VAT, steps[0].user);
    assertEquals(titleOf(tasksOf(foldOf([...FIRST_TASK, ...steps])).at(-1)), VAT);
  }
});

Deno.test("a request that moves on to other files is the goal at once, however short and in any script", () => {
  for (
    const request of [
      "fix the login bug",
      "добавь тёмную тему в настройки",
      "设置页面加一个深色主题",
      "add login tests",
    ]
  ) {
    assertEquals(goalIn([...FIRST_TASK, { user: request }, { edit: "tests/login.ts" }]), request);
    assertEquals(goalIn([...FIRST_TASK, { user: request }, { read: "settings.ts" }]), request);
  }
});

Deno.test("a correction, a side question or a rule stays within its task", () => {
  const correction = "round half up, as the tax office does";
  assertEquals(goalIn([...FIRST_TASK, ...done(correction, "vat.ts")]), `${VAT} Now: ${correction}`);
  const aside = [{ user: "which timezone does the server use?" }, { say: "UTC." }];
  assert(goalIn([...FIRST_TASK, ...aside]).startsWith(VAT));
  assertEquals(goalIn([...FIRST_TASK, { user: "Never touch the archived orders." }, { say: "Understood." }]), VAT);
  const { trouble, wish, steps } = twoPromptGoal();
  assertEquals(goalIn(steps), `${trouble} Now: ${wish}`);
});

Deno.test("a greeting, a wake phrase and a first draft are not the goal", () => {
  const openings = [
    [{ user: "Good morning! Hope you are doing well today" }, { say: "Morning!" }],
    [{ user: "waky waky" }],
    [{ user: "The invoice page shows the wrong VAT for Aus" }],
  ];
  for (const opening of openings) assertEquals(goalIn([...opening, ...FIRST_TASK]), VAT);
});

Deno.test("the same request about another thing is a new task", () => {
  const ask = (name) => [{ user: `Write the specification for use case ${name} and open a branch` }, { read: name }];
  assertLacks(goalIn([...ask("UC-3"), ...ask("UC-4")]), "UC-3");
});

Deno.test("the host's own goal and plan count, and the line is capped", () => {
  const objective = { kind: "prompt", text: "Get the rates right", isGoal: true };
  assertEquals(goalIn([...FIRST_TASK, objective, { edit: "vat.ts" }]), objective.text);
  const plan = { kind: "reply", text: "# Rates by country\n1. Add a table", isPlan: true };
  assertHolds(goalIn([{ user: VAT }, plan, { user: "go ahead" }, { edit: "vat.ts" }]), VAT, "Rates by country");
  assert(goalIn(done(`${VAT} `.repeat(60), "vat.ts")).length <= 560);
});

Deno.test("a conversation's opening nearly always tells whether it continues the earlier work", () => {
  const { work, openings } = JSON.parse(Deno.readTextFileSync(fixture("continuation.json")));
  const wrong = openings.filter(({ steps, after, ...label }) =>
    continues(foldOf(steps), foldOf(work[after])) !== label.continues
  );
  assert(wrong.length <= openings.length / 15, wrong.map((each) => JSON.stringify(each)).join("\n"));
});
