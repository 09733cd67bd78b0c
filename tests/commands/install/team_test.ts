import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "../../../src/platform/path.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { BOTH_HOSTS, Conversation, HOOK_FILES, joinPages } from "../../support/conversation.ts";
import { labTest } from "../../support/lab.ts";

const GOAL = "Move the invoice numbering to a database sequence.";
const RULE = "Keep commits small.";
const count = (text, part) => text.split(part).length - 1;

/** Commits the entries, and leaves the lab as a colleague's machine: no config and no receipt. */
async function joinTeam(lab, { hasRouse = true } = {}) {
  await lab.install("--team");
  lab.remove(".rouse");
  if (hasRouse) lab.env.PATH = `${dirname(lab.binary)}:${lab.env.PATH}`;
}

function addByHand(lab, host, flags) {
  const { hooks = {} } = lab.exists(HOOK_FILES[host]) ? lab.json(HOOK_FILES[host]) : {};
  for (const event of ["SessionStart", "UserPromptSubmit", "PreToolUse", "PreCompact", "Stop"]) {
    (hooks[event] ??= []).push({ hooks: [{ type: "command", command: `'${lab.binary}' hook ${flags}` }] });
  }
  lab.write(HOOK_FILES[host], JSON.stringify({ hooks }));
}

labTest("team entries hold nothing personal, and uninstall gives back the bytes to anyone", async (lab) => {
  const settings = '{\r\n\t"permissions": { "allow": [] }\r\n}';
  lab.write("project/.claude/settings.json", settings);
  const before = lab.files("project");
  await lab.install("--team");
  const committed = lab.files("project");
  assertLacks(BOTH_HOSTS.map((host) => committed[HOOK_FILES[host]]).join(), lab.root, dirname(lab.binary));
  assertEquals([lab.exists(".claude"), lab.exists(".codex"), lab.exists(".rouse/config.jsonc")], [false, false, false]);

  lab.write("other/context.json", JSON.stringify({ constitution_path: lab.write("big.md", "Long. ".repeat(9_000)) }));
  lab.write("other/config.jsonc", '{ "reflexes": { "guard": false } }');
  assertHolds((await lab.install("--team", "--home", lab.path("other"))).stdout, "Nothing to change");
  await lab.install();
  await lab.rouse(["uninstall"]);
  assertEquals(lab.files("project"), committed);

  await lab.rouse(["uninstall", "--team"]);
  assertEquals([lab.files("project"), lab.exists("project/.codex")], [before, false]);
  await lab.install("--team");
  await lab.rouse(["uninstall", "--team", "--home", lab.path("colleague")]);
  assertEquals(lab.files("project"), before);
  for (const args of [["cursor"], ["--mcp"]]) assertEquals((await lab.rouse(["install", "--team", ...args])).code, 2);
});

labTest("team entries are silent for a colleague without the executable", async (lab) => {
  await joinTeam(lab, { hasRouse: false });
  for (const host of BOTH_HOSTS) {
    const talk = new Conversation(lab, host);
    const answers = [await talk.start(), await talk.user(GOAL), await talk.beforeShell("git push --force origin main")];
    assertEquals(answers.flatMap(({ outputs }) => outputs), []);
  }
  assert(!lab.exists(".rouse"));
  assertHolds((await lab.rouse(["doctor"])).stdout, "rouse is not on PATH");
});

labTest("a colleague with the executable needs no install, is told once, and can decline", async (lab) => {
  await joinTeam(lab);
  assertEquals((await lab.rouse(["handoff", "Run the migration next."])).code, 0);
  lab.write("project/src/app.ts", "");
  const talk = new Conversation(lab, "codex", join(lab.project, "src"));
  const { toUser, context } = await talk.start();
  assertHolds(toUser, "~/.rouse/state", `rouse uninstall --project ${lab.project} --purge`);
  assertHolds(context, "Run the migration next.");
  await talk.user(GOAL);
  await talk.say("Started.");
  assertEquals((await lab.rouse(["note", "decision", "One sequence a year."])).code, 0);
  assertHolds((await talk.compact()).context, RULE, GOAL, "One sequence a year.");
  assertEquals((await talk.beforeShell("git push --force origin main")).verdict, "deny");
  assertLacks((await new Conversation(lab, "claude-code").start()).toUser, "~/.rouse/state");
  assertHolds((await lab.rouse(["sessions", "--all"], { cwd: lab.home })).stdout, "invoice numbering");
  assertEquals((await lab.rouse(["doctor", "claude-code"])).code, 0);

  assertEquals((await lab.rouse(["uninstall", "--project", ".", "--purge"])).code, 0);
  const later = new Conversation(lab, "codex");
  assertEquals((await later.start()).outputs, []);
  await later.user(GOAL);
  await later.say("Started.");
  assertLacks(lab.stored(), "invoice");
  assertEquals((await later.beforeShell("git push --force origin main")).verdict, "deny");
});

labTest("installed entries do not take a clone for a project until its own entries have run", async (lab) => {
  await joinTeam(lab, { hasRouse: false });
  await lab.install("codex", "--project", lab.repository("mine"));
  const talk = new Conversation(lab, "codex");
  await talk.user(GOAL);
  await talk.say("Started.");
  assertEquals((await talk.compact()).outputs, []);
  assertLacks(lab.stored(), "invoice");
});

for (const host of BOTH_HOSTS) {
  labTest(`${host}: installed, committed and hand-written entries deliver each part once`, async (lab) => {
    const rules = Array.from({ length: 400 }, (_, n) => `Rule ${n}: keep this module free of state.\n`).join("");
    lab.write("project/AGENTS.md", rules);
    await joinTeam(lab);
    lab.write(".rouse/soul/core.md", "Speak plainly.\n");
    await lab.install(host, "--project", lab.repository("mine"));
    addByHand(lab, host, "--project .");
    await lab.rouse(["handoff", "Run the migration next."]);

    const talk = new Conversation(lab, host);
    const { context } = await talk.start();
    assertEquals(["Speak plainly.", "Run the migration next."].map((part) => count(context, part)), [1, 1]);
    await talk.user(GOAL);
    await talk.say("Started.");
    // The same payload twice in a row is two compactions.
    for (const { context, contexts } of [await talk.compact(), await talk.compact()]) {
      assertEquals(["Speak plainly.", GOAL, "Rule 0:"].map((part) => count(context, part)), [1, 1, 1]);
      assertHolds(joinPages(contexts) || context, rules);
    }
    lab.write("project/AGENTS.md", "A new rule.\n");
    assertEquals(count((await talk.user("go on")).context, "A new rule."), 1);
    const { outputs, verdict } = await talk.beforeShell("git push --force origin main");
    assertEquals([outputs.length, verdict], [1, "deny"]);
    assertEquals(lab.errors(), "");
  });
}

labTest("--project . is the repository, wherever in it the agent has gone", async (lab) => {
  addByHand(lab, "claude-code", "--project .");
  const talk = new Conversation(lab, "claude-code");
  await talk.user(GOAL);
  await talk.say("Started.");
  talk.cwd = dirname(lab.write("project/src/app.ts", ""));
  assertHolds((await talk.compact()).context, RULE, GOAL);
});

labTest("an entry written by hand answers when the installed ones have stopped running", async (lab) => {
  await lab.install("codex");
  const talk = new Conversation(lab, "codex");
  await talk.start();
  lab.remove(HOOK_FILES.codex);
  addByHand(lab, "codex", "codex");
  assertHolds((await talk.compact()).context, RULE);
});
