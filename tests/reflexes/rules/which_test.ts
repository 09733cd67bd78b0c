// Which files are the rules: nested ones, imports, globs, and what the host has already.
import { assert, assertEquals } from "@std/assert";
import { findHost } from "../../../src/hosts/table.ts";
import { join, shortenWithin } from "../../../src/platform/path.ts";
import { importsOf } from "../../../src/reflexes/rules/imports.ts";
import { readRules } from "../../../src/reflexes/rules/read.ts";
import { defaultConfig } from "../../../src/state/config_shape.ts";
import { findProject } from "../../../src/state/project.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { BOTH_HOSTS, Conversation } from "../../support/conversation.ts";
import { labTest } from "../../support/lab.ts";

function writeAll(lab, files) {
  for (const [name, text] of Object.entries(files)) lab.write(`project/${name}`, text);
}

async function rulesIn(lab, { folders = [], host = "codex", rules, maxBytes = 65_536 } = {}) {
  const config = { ...defaultConfig(), projects: { shop: { root: lab.project, rules } }, rules: { maxBytes } };
  const { files, leftOut, faults } = await readRules(findProject(config, lab.project), config, {
    folders: folders.map((folder) => join(lab.project, folder)),
    host: (await findHost(host).load()).adapter.rules,
  });
  assertEquals(faults, []);
  return [...files.map(({ name }) => name), ...leftOut.map(({ path }) => `not ${shortenWithin(lab.project, path)}`)];
}

Deno.test("an import is an @ word of prose, never one in code or a comment", () => {
  const text = [
    "See @a.md. And @b.md, `@span.md` me@mail.md **@c.md** @d.md#top @e\\ f.md [@g.md](x) ``a ` @span.md``",
    "",
    "    @indented.md",
    "",
    "<!-- @comment.md",
    "@comment.md -->",
    "- item",
    "",
    "    @h.md",
    "````md",
    "```",
    "@fenced.md",
    "````",
    "~~~",
    "@fenced.md",
    "~~~",
    "> @../i.md",
  ].join("\r\n");
  assertEquals(
    importsOf("/shop/x/CLAUDE.md", text),
    [...["a", "b", "c", "d", "e f", "g", "h"].map((name) => `/shop/x/${name}.md`), "/shop/i.md"],
  );
});

labTest("imports are followed five deep, once each, inside the project, and the rest are named", async (lab) => {
  const outside = lab.write("private.md", "A private text.");
  writeAll(lab, {
    "AGENTS.md": `@docs/1.md @types/node @gone.md @${outside} @link.md @docs @.git/HEAD`,
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`docs/${n}.md`, `@${n + 1}.md @../AGENTS.md @1.md`])),
  });
  Deno.symlinkSync(outside, lab.path("project/link.md"));
  assertEquals(await rulesIn(lab), [
    "AGENTS.md",
    ...[1, 2, 3, 4, 5].map((n) => `docs/${n}.md`),
    ...["docs/6.md", "gone.md", outside, "link.md", ".git/HEAD"].map((name) => `not ${name}`),
  ]);
});

labTest("nested rules come root first, then by the most recent work, within the limit", async (lab) => {
  writeAll(lab, {
    "packages/AGENTS.md": "All packages.",
    "packages/api/AGENTS.md": "",
    "packages/api/.claude/CLAUDE.md": "The API.",
    "packages/web/AGENTS.md": "The web. ".repeat(20),
    "packages/web/CLAUDE.md": "Claude on the web.",
    "packages/web/node_modules/left-pad/AGENTS.md": "A stranger's.",
    "packages/idle/AGENTS.md": "Not worked on.",
  });
  const folders = ["packages/web/node_modules/left-pad", "packages/api/src", "../elsewhere"];
  const [top, web, api] = [
    ["AGENTS.md", "packages/AGENTS.md"],
    "packages/web/AGENTS.md",
    "packages/api/.claude/CLAUDE.md",
  ];
  assertEquals(await rulesIn(lab, { folders }), [...top, web, api]);
  assertEquals(await rulesIn(lab, { folders, host: "claude-code" }), [...top, web, "packages/web/CLAUDE.md", api]);
  assertEquals(await rulesIn(lab, { folders, maxBytes: 200 }), [...top, api, `not ${web}`]);
  lab.write(`project/${web}`, new Uint8Array([0xd1, 0xed]));
  assertEquals(await rulesIn(lab, { folders }), [...top, api, `not ${web}`]);
  assertEquals(await rulesIn(lab, { folders, rules: [] }), []);
});

labTest("on Codex alone, AGENTS.override.md takes the place of AGENTS.md", async (lab) => {
  writeAll(lab, {
    "AGENTS.override.md": "Mine.",
    "CLAUDE.md": "@AGENTS.md",
    "a/AGENTS.md": "A.",
    "a/AGENTS.override.md": "B.",
  });
  const folders = ["a"];
  for (const rules of [undefined, ["AGENTS.md"]]) {
    assertEquals(await rulesIn(lab, { folders, rules }), ["AGENTS.override.md", "a/AGENTS.override.md"]);
    assertEquals(await rulesIn(lab, { folders, rules, host: "claude-code" }), ["AGENTS.md", "a/AGENTS.md"]);
  }
  assertEquals(await rulesIn(lab, { rules: ["CLAUDE.md"] }), ["AGENTS.override.md", "CLAUDE.md"]);
});

labTest("rules in the config take globs", async (lab) => {
  const names = [
    ".cursor/rules/a.mdc",
    "docs/a.md",
    "docs/deep/b.md",
    "docs/c.txt",
    "docs/node_modules/x.md",
    "[id].md",
  ];
  writeAll(lab, Object.fromEntries(names.map((name) => [name, name])));
  assertEquals(await rulesIn(lab, { rules: ["AGENTS.md", ".cursor/rules/*.mdc", "docs/**/*.md", "none/*"] }), [
    "AGENTS.md",
    ...names.slice(0, 3),
  ]);
  assertEquals(await rulesIn(lab, { rules: ["./*/?.{md,txt}", "[id].md"] }), ["[id].md", "docs/a.md", "docs/c.txt"]);
});

labTest("at a start the host gets what it does not load by itself", async (lab) => {
  await lab.install();
  writeAll(lab, { "AGENTS.md": "Root rule. @style.md", "style.md": "Style rule.", "web/AGENTS.md": "Web rule." });
  const given = async (host, folder = ".") => {
    const { context } = await new Conversation(lab, host, join(lab.project, folder)).start();
    return ["Root", "Style", "Web"].filter((word) => context.includes(`${word} rule.`)).join();
  };
  assertEquals([await given("claude-code"), await given("codex")], ["", "Style"]);
  assertEquals([await given("claude-code", "web"), await given("codex", "web")], ["Style", "Style"]);
  for (
    const [file, text] of [["project/CLAUDE.local.md", "Mine."], ["CLAUDE.md", "Above."], [
      "project/CLAUDE.md",
      "```\n@AGENTS.md\n```",
    ]]
  ) {
    lab.write(file, text);
    assertEquals(await given("claude-code"), "Root,Style", file);
    lab.remove(file);
  }
});

labTest("a change reaches the next prompt once, and a touch, a rename or a bad save brings no text", async (lab) => {
  await lab.install();
  writeAll(lab, { "AGENTS.md": "Root rule. @style.md", "style.md": "Tabs.", "CLAUDE.md": "@AGENTS.md" });
  const talk = new Conversation(lab, "claude-code");
  await talk.start();
  const next = async () => {
    const answer = await talk.user("go on");
    assertEquals((await talk.user("and on")).outputs, []);
    return answer;
  };
  Deno.utimeSync(lab.path("project/style.md"), 1, 1);
  assertEquals((await next()).outputs, []);

  writeAll(lab, { "style.md": "Spaces.", "CLAUDE.md": "@AGENTS.md Be brief." });
  const { context, toUser } = await next();
  assertHolds(context, "Spaces.", "Be brief.", "replaces your earlier copy");
  assertLacks(context, "Root rule.");
  assertHolds(toUser, "style.md, CLAUDE.md have changed");

  lab.remove("project/CLAUDE.md");
  assertHolds((await next()).context, "CLAUDE.md no longer apply");
  lab.git(lab.project, "mv", "AGENTS.md", "GEMINI.md");
  const renamed = await next();
  assertEquals(renamed.context, "");
  assertHolds(renamed.toUser, "so GEMINI.md is used");

  lab.write("project/GEMINI.md", new Uint8Array([0xd1, 0xed]));
  const broken = await next();
  assert(!broken.stopped);
  assertEquals(broken.context, "");
  assertHolds(broken.toUser, "Save it as UTF-8");
});

for (const host of BOTH_HOSTS) {
  labTest(`${host}: a compaction brings the rules of the folders edited, the latest first`, async (lab) => {
    await lab.install();
    for (const name of ["web", "api", "idle"]) lab.write(`project/packages/${name}/AGENTS.md`, `The ${name} rule.`);
    const talk = new Conversation(lab, host);
    await talk.user("Add the invoice number to the order page and to its endpoint.");
    talk.edited("packages/web/src/order.ts");
    await talk.fire("PreCompact");
    // The transcript can lag behind the hook before a compaction.
    talk.edited("packages/api/order.ts");
    const { context } = await talk.start("compact");
    assertEquals(context.match(/Keep commits small|The \w+ rule/g), [
      "Keep commits small",
      "The api rule",
      "The web rule",
    ]);
  });
}

labTest("a nested file that Claude Code has loaded by itself is watched from the reply on", async (lab) => {
  await lab.install();
  writeAll(lab, { "web/CLAUDE.md": "No jQuery.", "idle/CLAUDE.md": "Idle." });
  const talk = new Conversation(lab, "claude-code");
  await talk.start();
  await talk.user("Add the invoice number to the order page.");
  talk.edited("web/order.ts");
  await talk.say("Done.");
  assertEquals((await talk.user("go on")).outputs, []);
  writeAll(lab, { "web/CLAUDE.md": "No React either.", "idle/CLAUDE.md": "Still idle." });
  const { context } = await talk.user("go on");
  assertHolds(context, "Rules for web/", "No React either.");
  assertLacks(context, "Still idle.");
});
