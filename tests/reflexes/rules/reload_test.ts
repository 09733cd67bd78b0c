import { assert, assertEquals } from "@std/assert";
import { sha256 } from "../../../src/platform/hash.ts";
import { join } from "../../../src/platform/path.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { BOTH_HOSTS, Conversation, joinPages } from "../../support/conversation.ts";
import { hookTest, labTest } from "../../support/lab.ts";

const utf8 = (text) => new TextEncoder().encode(text);
const utf16 = (text) =>
  new Uint8Array(new Uint16Array([0xfeff, ...text.split("").map((unit) => unit.charCodeAt(0))]).buffer);
const longRules = (bytes) => Array.from({ length: bytes / 64 }, (_, n) => `${`Rule ${n} `.padEnd(63, ".")}\n`).join("");

for (const host of BOTH_HOSTS) {
  hookTest(`${host}: a compaction in a subfolder brings the current text, path and hash, once`, async (lab) => {
    await lab.install();
    lab.write("project/src/deep/file", "");
    const talk = new Conversation(lab, host, join(lab.project, "src", "deep"));
    await talk.start();
    const path = lab.write("project/AGENTS.md", "No co-author trailers.\n");
    const { context, toUser } = await talk.compact();
    assertHolds(context, `Source: ${path}`, `SHA-256: ${await sha256(utf8("No co-author trailers.\n"))}`);
    assertEquals(context.split("No co-author trailers.").length, 2);
    assertEquals(toUser.split("\n").filter((line) => line.includes("AGENTS.md")).length, 1);
    assertEquals((await talk.user("go on")).outputs, []);
  });

  labTest(`${host}: 64 KiB of rules arrive whole`, async (lab) => {
    lab.write("project/AGENTS.md", longRules(65_536));
    await lab.install();
    const { contexts, context } = await new Conversation(lab, host).compact();
    assertHolds(joinPages(contexts) || context, longRules(65_536));
  });
}

labTest("rules that outgrow the installed pages are named, with the line to read on from", async (lab) => {
  lab.write("project/AGENTS.md", longRules(15_000));
  await lab.install();
  const path = lab.write("project/AGENTS.md", longRules(64_000));
  const joined = joinPages((await new Conversation(lab, "claude-code").compact()).contexts);
  const line = Number(/from line (\d+) on/.exec(joined)[1]);
  assertHolds(joined, `read ${path}`, `Rule ${line - 2} .`);
  assertLacks(joined, `Rule ${line - 1} .`);
});

labTest("a BOM, UTF-16 and CRLF are ordinary, and the hash is of the bytes", async (lab) => {
  await lab.install();
  const text = "Größe: 漢字\r\nSecond line\r\n";
  for (const bytes of [utf8(text), utf8(`\ufeff${text}`), utf16(text)]) {
    lab.write("project/AGENTS.md", bytes);
    const { context, stopped } = await new Conversation(lab, "codex").compact();
    assertHolds(context, `\n${text}`, await sha256(bytes));
    assert(!stopped);
  }
});

labTest("at start the rules go only to a host that does not load that file itself", async (lab) => {
  await lab.install();
  const getsRules = async (host, source) =>
    (await new Conversation(lab, host).start(source)).context.includes("Source: ");
  assertEquals([await getsRules("claude-code"), await getsRules("codex")], [false, false]);
  lab.write("project/CLAUDE.md", "Be brief.\n");
  assertEquals([await getsRules("claude-code"), await getsRules("claude-code", "resume")], [true, false]);
  lab.write("project/CLAUDE.md", "Be brief.\n@AGENTS.md\n");
  lab.write("project/AGENTS.md", longRules(33_024));
  assertEquals([await getsRules("claude-code"), await getsRules("codex")], [false, true]);
});

labTest("each worktree has its own rules, and one without the file goes without", async (lab) => {
  await lab.install();
  const linked = lab.path("elsewhere/linked");
  lab.git(lab.project, "worktree", "add", "--quiet", "-b", "other", linked);
  lab.write("elsewhere/linked/AGENTS.md", "Rules of the other branch.\n");
  const { context } = await new Conversation(lab, "codex", linked).compact();
  assertHolds(context, "Rules of the other branch.");
  assertLacks(context, "Keep commits small.");
  lab.remove("elsewhere/linked/AGENTS.md");
  assertEquals((await new Conversation(lab, "codex", linked).compact()).outputs, []);
});

labTest(
  "a repository below a registered folder has its own rules; a link and a dead project change nothing",
  async (lab) => {
    const [shop, doomed] = [lab.repository("code/shop"), lab.repository("doomed")];
    lab.write("code/shop/AGENTS.md", "Shop rules.\n");
    await lab.install("codex", "--project", doomed, "--project", lab.path("code"));
    lab.remove(doomed);
    Deno.symlinkSync(shop, lab.path("shortcut"));
    assertHolds(
      (await new Conversation(lab, "codex", lab.path("shortcut")).compact()).context,
      "Shop rules.",
      `${shop}/AGENTS.md`,
    );
  },
);

labTest("a subagent that compacts gets the rules, and not its parent's thread", async (lab) => {
  await lab.install();
  const inSubagent = { agent_id: "a1", agent_type: "default" };
  const [claude, codex] = BOTH_HOSTS.map((host) => new Conversation(lab, host));
  for (const talk of [claude, codex]) await talk.user("Rework the parent's payment flow from top to bottom.");
  const { context } = await claude.fire("SessionStart", { source: "compact", ...inSubagent });
  assertHolds(context, "Keep commits small.");
  assertLacks(context, "payment flow");

  assertEquals((await codex.fire("PostCompact", inSubagent)).outputs, []);
  assertEquals((await codex.beforeShell("ls")).outputs, []);
  assertHolds((await codex.beforeShell("ls", inSubagent)).context, "Keep commits small.");
  assertEquals((await codex.beforeShell("ls", inSubagent)).outputs, []);
});

labTest("rouse rules prints the block or JSON, and says when it cannot", async (lab) => {
  assertEquals((await lab.rouse(["rules"])).code, 2);
  await lab.install();
  assertHolds((await lab.rouse(["rules"])).stdout, "Keep commits small.", "SHA-256: ");
  const { files: [file] } = JSON.parse((await lab.rouse(["rules", "--format", "json"])).stdout);
  assertEquals([file.text, file.sha256], [lab.read("project/AGENTS.md"), await sha256(utf8(file.text))]);
  lab.write("project/AGENTS.md", "");
  const { code, stderr } = await lab.rouse(["rules"]);
  assertEquals(code, 1);
  assertHolds(stderr, "is empty");
});
