import { assert, assertEquals } from "@std/assert";
import { dirname } from "../../../src/platform/path.ts";
import { typedCommand } from "../../../src/platform/quote.ts";
import { refuses } from "../../../src/reflexes/hold_exceptions.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { Conversation } from "../../support/conversation.ts";
import { hookTest, labTest } from "../../support/lab.ts";

const RULES = "project/AGENTS.md";
const FAULTS = {
  "is empty": (lab) => lab.write(RULES, " \n"),
  "over the limit of 65536": (lab) => lab.write(RULES, "x".repeat(65_537)),
  "neither UTF-8 nor UTF-16": (lab) => lab.write(RULES, new Uint8Array([0x61, 0xe9, 0x20])),
  "is missing": () => {},
  "not a regular file": (lab) => Deno.mkdirSync(lab.path(RULES)),
  "leads outside the project": (lab) => Deno.symlinkSync(lab.write("private.txt", "A private text."), lab.path(RULES)),
};

async function heldConversation(lab, host = "claude-code") {
  await lab.install();
  lab.write(RULES, "");
  const talk = new Conversation(lab, host);
  await talk.compact();
  return talk;
}

labTest("each fault in the rules stops Codex with its cause and cure, and install warns of it", async (lab) => {
  await lab.install();
  for (const [cause, breakRules] of Object.entries(FAULTS)) {
    if (lab.exists(RULES)) lab.remove(RULES);
    breakRules(lab);
    const { stopped, toUser, context } = await new Conversation(lab, "codex").compact();
    assert(stopped, cause);
    assertHolds(toUser, cause, lab.path(RULES), `${typedCommand([lab.binary])} unblock`);
    assertLacks(context, "A private text.");
    assertHolds((await lab.install()).stderr, cause);
  }
});

hookTest(
  "a hold refuses prompts, commands and edits, but not a repair, a machine's prompt or a neighbour",
  async (lab) => {
    const talk = await heldConversation(lab);
    assert((await talk.user("carry on")).stopped);
    for (const command of ["npm test", "cat AGENTS.md && npm publish", "npm publish # AGENTS.md"]) {
      assertEquals(
        (await talk.beforeShell(command)).verdict,
        "deny",
      );
    }
    assertEquals((await talk.beforeEdit("src/app.ts")).verdict, "deny");

    assert(!(await talk.user("restore agents.md from git")).stopped);
    assertEquals((await talk.beforeEdit("AGENTS.md")).outputs, []);
    assertEquals((await talk.beforeShell("cat > AGENTS.md <<'END'\nRule one; rule two\nEND")).outputs, []);
    assertEquals(
      (await talk.fire("UserPromptSubmit", { prompt: "<task-notification>done</task-notification>" })).outputs,
      [],
    );
    assertEquals((await new Conversation(lab, "claude-code").user("carry on")).outputs, []);
  },
);

hookTest("a hold lifts itself once the file is repaired, and delivers the rules that were owed", async (lab) => {
  const talk = await heldConversation(lab);
  lab.write(RULES, "Repaired rule.\n");
  const { stopped, context } = await talk.user("carry on");
  assert(!stopped);
  assertHolds(context, "Repaired rule.");
  assertEquals((await talk.user("and on")).outputs, []);
});

labTest("unblock, run or typed, lifts a hold for that conversation and cause only", async (lab) => {
  const [run, typed] = [await heldConversation(lab, "codex"), await heldConversation(lab, "codex")];
  assert((await typed.user("why do I need rouse unblock?")).stopped);
  assert(!(await typed.user("rouse unblock")).stopped);
  assert((await run.user("carry on")).stopped);
  assertHolds((await lab.rouse(["unblock"])).stdout, "Lifted a hold");
  for (const talk of [run, typed]) {
    assertEquals([(await talk.user("carry on")).stopped, (await talk.compact()).stopped], [false, false]);
  }
  assertHolds((await lab.rouse(["unblock"])).stdout, "No conversation is on hold");
  lab.remove(RULES);
  assert((await run.compact()).stopped);
});

labTest("a project with no rules file is never held", async (lab) => {
  lab.remove(RULES);
  await lab.install();
  assertEquals((await new Conversation(lab, "codex").compact()).outputs, []);
});

labTest("a config that does not parse holds nothing, in a project or outside", async (lab) => {
  await lab.install();
  await new Conversation(lab, "codex").start();
  lab.write(".rouse/config.jsonc", '{\n  "projects": {,\n}');
  const [inside, outside] = [lab.project, lab.repository("other")].map((cwd) => new Conversation(lab, "codex", cwd));
  const answers = [await inside.compact(), await outside.compact(), await outside.user("carry on")];
  assertEquals(answers.map(({ stopped }) => stopped), [false, false, false]);
  assertHolds(answers[0].context, "Keep commits small.");
  assertLacks(answers[1].context, "Keep commits small.");
});

Deno.test("a hold lets git, reading and its cure through, and nothing else", async () => {
  const hold = { file: "/shop/AGENTS.md", isCuredInConfig: true };
  const isRefused = (event, standing = hold) => refuses(standing, event, "/shop", "/home/.rouse/config.jsonc");
  const shell = (command) => ({ kind: "tool", tool: { kind: "shell", command } });
  const edit = (path) => ({ kind: "tool", tool: { kind: "edit", paths: [path] } });
  const prompt = (text) => ({ kind: "prompt", text });
  const always = [
    "git status",
    "git bisect reset && git checkout main",
    "GIT_EDITOR=true git rebase --continue 2>&1 | tail -5",
    'cd "$(git rev-parse --show-toplevel)"; ls -la 2>/dev/null',
    "rg -n 'a > b' src | sort | head",
    "sed -n 1,20p src/app.ts",
    "find . -name '*.md'",
    "for f in docs/*; do wc -l $f; done",
    "Get-Content README.md",
  ].map(shell);
  const cures = [
    ...["sed -i s/65536/200000/ ~/.rouse/config.jsonc", "iconv -f cp1251 AGENTS.md > x && mv x AGENTS.md"].map(shell),
    ...["AGENTS.md", "/home/.rouse/config.jsonc"].map(edit),
    ...["raise rules.maxBytes to 200000", "put the limit up", "shorten agents.md"].map(prompt),
  ];
  const never = [
    "git status && npm publish",
    "cat a > b",
    "{ cat a; } >> b",
    'echo "$(make deploy)"',
    "X=$(make) ls",
    "cat <(make)",
    "ls | xargs rm",
    "sed -i s/a/b/ src/app.ts",
    "find . -delete",
    "rouse unblock",
    "if true; then make; fi",
  ].map(shell);
  for (const event of [...always, prompt("git checkout main")]) {
    assert(!await isRefused(event, {}), JSON.stringify(event));
  }
  for (const event of cures) assertEquals([await isRefused(event), await isRefused(event, {})], [false, true]);
  for (const event of [...never, edit("app.ts"), prompt("go on")]) {
    assert(await isRefused(event), JSON.stringify(event));
  }
});

labTest("a commit without the rules file is no failure, and the rules return with the branch", async (lab) => {
  await lab.install();
  lab.git(lab.project, "checkout", "--quiet", "-b", "old");
  lab.write("project/README", "Old.\n");
  lab.git(lab.project, "rm", "--quiet", "AGENTS.md");
  lab.git(lab.project, "add", ".");
  lab.git(lab.project, "commit", "--quiet", "-m", "Before the rules");
  const talk = new Conversation(lab, "codex");
  const { stopped, toUser, context } = await talk.compact();
  assert(!stopped);
  for (const text of [toUser, context]) assertHolds(text, "This commit has no AGENTS.md");
  lab.git(lab.project, "checkout", "--quiet", "feature/x");
  assertHolds((await talk.user("carry on")).context, "Keep commits small.");
});

labTest("a renamed rules file is followed, past an empty one, and install records the new name", async (lab) => {
  await lab.install();
  lab.git(lab.project, "mv", "AGENTS.md", "GEMINI.md");
  lab.write("project/CLAUDE.md", "\n");
  const { stopped, toUser, context } = await new Conversation(lab, "codex").compact();
  assert(!stopped);
  assertHolds(context, "Keep commits small.");
  assertHolds(toUser, "AGENTS.md is missing, so GEMINI.md is used");
  await lab.install();
  assertEquals(lab.json(".rouse/config.jsonc").projects.project.rules, ["GEMINI.md"]);
});

labTest("a file that only imports the lost rules does not hide their loss", async (lab) => {
  await lab.install();
  lab.write("project/CLAUDE.md", "@AGENTS.md\n");
  lab.remove(RULES);
  assert((await new Conversation(lab, "codex").compact()).stopped);
});

labTest("a package's rules may be a link to its repository's, but not into .git or a home's", async (lab) => {
  const link = (target, path) => {
    lab.write(path, "");
    lab.remove(path);
    Deno.symlinkSync(target, lab.path(path));
    return dirname(lab.path(path));
  };
  lab.git(lab.home, "init", "--quiet");
  const folders = [
    link("../../AGENTS.md", "project/packages/web/AGENTS.md"),
    link("../../.git/HEAD", "project/packages/api/AGENTS.md"),
    link(lab.write("private.txt", "A private text."), "plain/AGENTS.md"),
  ];
  await lab.install("codex", ...folders.flatMap((folder) => ["--project", folder]));
  const answers = await Promise.all(folders.map((folder) => new Conversation(lab, "codex", folder).compact()));
  assertEquals(answers.map(({ stopped }) => stopped), [false, true, true]);
  assertHolds(answers[0].context, "Keep commits small.");
});

labTest("rouse unblock as a prompt frees a held subagent, and later ones", async (lab) => {
  await lab.install();
  lab.write(RULES, "");
  const talk = new Conversation(lab, "codex");
  const verdictAfterCompaction = async (agent_id) => {
    await talk.fire("PostCompact", { agent_id });
    return (await talk.beforeShell("make", { agent_id })).verdict;
  };
  assertEquals(await verdictAfterCompaction("a1"), "deny");
  assertHolds((await talk.user("rouse unblock")).toUser, "lifted");
  assertEquals((await talk.beforeShell("make", { agent_id: "a1" })).verdict, undefined);
  assertEquals(await verdictAfterCompaction("a2"), undefined);
});

labTest("under a hold the other rules do not come again with each command that passes", async (lab) => {
  await lab.install();
  lab.write(RULES, "");
  const talk = new Conversation(lab, "claude-code", dirname(lab.write("project/web/AGENTS.md", "Web rule.\n")));
  assertHolds((await talk.compact()).context, "on hold", "Web rule.");
  assertEquals((await talk.beforeShell("git status")).outputs, []);
});
