import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { create, geminiTest, shell } from "./support/gemini.ts";
import { RUNS_ALL } from "./support/hosts.ts";

const GOAL = "Move the invoice numbering to a database sequence, so that two workers never share a number.";
const SOUL = "Speak plainly and admit doubt.";
// Long enough to cross several chunks of a pipe, with characters that the host escapes or could cut in two.
const RULES = Array.from(
  { length: 600 },
  (_, n) => `- Rule ${n}: write List<T> -> T, 规则规则规则规则规则规则规则 🌅.\n`,
).join("");

const furtherTest = RUNS_ALL ? geminiTest : () => {};

/** The host compresses only a history with an earlier prompt, and only if the summary is the shorter. */
function firstPrompt(gemini) {
  const steps = [
    create("numbers.sql", "create sequence n;"),
    create("test.sh", "echo error: duplicate number; exit 3"),
    shell("sh test.sh"),
  ];
  return gemini.prompt(GOAL, [...steps, { text: Array.from({ length: 1_500 }, (_, n) => `word${n}`).join(" ") }]);
}

function compressAfter(change) {
  return () => {
    change();
    return { ...shell("echo working"), fill: true };
  };
}

geminiTest("every request after a compression holds the rules, the thread and the briefing", async (lab, gemini) => {
  lab.write(".rouse/soul/core.md", SOUL);
  await lab.install("gemini-cli");
  await firstPrompt(gemini);
  for (const fact of ["Keep commits small.", SOUL]) assertStringIncludes(gemini.requests[0].text, fact);
  gemini.summary = "A summary that lacks the tags which the host asked for.";
  await gemini.resume("Go on.", [compressAfter(() => lab.write("project/AGENTS.md", RULES)), shell("echo again")]);

  const [first, second] = gemini.afterCompression;
  const told = first.contents[0].parts[0].text;
  for (const fact of [RULES, SOUL, GOAL, "numbers.sql", "duplicate number"]) assertStringIncludes(told, fact);
  assertEquals(second.contents.slice(0, first.contents.length), first.contents);
  assert(second.contents.at(-1).parts[0].functionResponse);

  await gemini.resume("And then?");
  assertStringIncludes(gemini.requests[0].text, RULES);
  assertEquals(lab.errors(), "");

  // Re-entry from the transcript alone, as for a conversation from before Rouse was installed.
  lab.remove(".rouse/state");
  const [session, ...others] = JSON.parse((await lab.rouse(["sessions", "--json"])).stdout);
  assertEquals([session.agent, session.folder, session.turns, others], ["gemini-cli", lab.project, 3, []]);
  const { stdout } = await lab.rouse(["reentry", "--session", session.id]);
  for (const fact of [GOAL, "numbers.sql", "And then?"]) assertStringIncludes(stdout, fact);
});

furtherTest("without Rouse the same run brings back none of the rules", async (lab, gemini) => {
  await firstPrompt(gemini);
  await gemini.resume("Go on.", [compressAfter(() => lab.write("project/AGENTS.md", RULES))]);
  assert(!gemini.afterCompression[0].text.includes("Rule 0"));
});

furtherTest("a hold stops a mid-turn edit, and lets the repair through", async (lab, gemini) => {
  await lab.install("gemini-cli");
  await firstPrompt(gemini);
  await gemini.resume("Go on.", [
    compressAfter(() => lab.remove("project/AGENTS.md")),
    create("held.txt", "x"),
    create("AGENTS.md", "Repaired rule.\n"),
    create("free.txt", "x"),
  ]);
  assertStringIncludes(gemini.afterCompression[0].contents[0].parts[0].text, "on hold");
  assertEquals([lab.exists("project/held.txt"), lab.exists("project/free.txt")], [false, true]);
  const told = gemini.afterCompression.at(-1).contents[0].parts[0].text;
  assert(told.includes("Repaired rule.") && !told.includes("on hold"));
});

geminiTest("the rail stops a command even with --yolo, and a doubtful one waits for a prompt", async (lab, gemini) => {
  await lab.install("gemini-cli");
  lab.configure({ guard: { deny: ["touch denied.txt"], ask: ["touch asked.txt"] } });
  const steps = ["denied", "asked", "free"].map((name) => shell(`touch ${name}.txt`));
  const made = () => ["denied", "asked", "free"].filter((name) => lab.exists(`project/${name}.txt`));
  await gemini.prompt(GOAL, steps);
  assertStringIncludes(gemini.requests[1].text, "Rouse stopped this");
  assertEquals(made(), ["free"]);
  await gemini.resume("Yes, do that.", steps);
  assertEquals(made(), ["asked", "free"]);
});

furtherTest("a hold refuses the next prompt, until the user lifts it", async (lab, gemini) => {
  await lab.install("gemini-cli");
  await firstPrompt(gemini);
  await gemini.resume("Go on.", [compressAfter(() => lab.remove("project/AGENTS.md"))]);
  const { stdout, stderr } = await gemini.resume("And then?");
  assertStringIncludes(stdout + stderr, "on hold");
  assertEquals(gemini.requests, []);
  await gemini.resume("rouse unblock", [create("free.txt", "x")]);
  assert(lab.exists("project/free.txt"));
});

furtherTest("a binary that has been removed blocks no prompt and no tool", async (lab, gemini) => {
  await lab.install("gemini-cli");
  lab.write(".gemini/settings.json", lab.read(".gemini/settings.json").replaceAll(lab.binary, lab.path("gone/rouse")));
  await gemini.prompt(GOAL, [shell("touch ran.txt")]);
  assert(lab.exists("project/ran.txt"));
  assert(!gemini.requests[0].text.includes("[Rouse"));
});
