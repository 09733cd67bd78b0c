import { assert, assertEquals } from "@std/assert";
import { typedCommand } from "../../../src/platform/quote.ts";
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

labTest("a config that does not parse is told at start, holds after a compaction, and frees on repair", async (lab) => {
  await lab.install();
  const config = lab.read(".rouse/config.jsonc");
  lab.write(".rouse/config.jsonc", '{\n  "projects": {,\n}');
  const talk = new Conversation(lab, "claude-code");
  assertEquals((await talk.start()).toUser.split("config.jsonc:2:16").length, 2);
  await talk.compact();
  assert((await talk.user("carry on")).stopped);
  lab.write(".rouse/config.jsonc", config);
  assertHolds((await talk.user("carry on")).context, "Keep commits small.");
});

labTest("a project with no rules file is never held", async (lab) => {
  lab.remove(RULES);
  await lab.install();
  assertEquals((await new Conversation(lab, "codex").compact()).outputs, []);
});
