import { assert, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { readMemoryIndex } from "../../../src/reflexes/wake/memory_index.ts";
import { Conversation } from "../../support/conversation.ts";
import { hookTest, labTest, runProcess } from "../../support/lab.ts";
import { assertLacks, checks, fiftyKilobytes, GOAL, script, work, workspace } from "../../support/waking.ts";

const wake = async (lab, ...args) => (await lab.rouse(["wake", ...args])).stdout;
const report = async (lab, env) => JSON.parse((await lab.rouse(["wake", "--json"], { env })).stdout);
const utf16 = (text) => new Uint8Array(Uint16Array.from(`\ufeff${text}`.split(""), (it) => it.charCodeAt(0)).buffer);
const missingFrom = (context, lines) => lines.filter((line) => !context.includes(`${line}\n`));

hookTest("a phrase loads every tier and the thread, and has the agent show the computed block", async (lab) => {
  workspace(lab, {}, ".codialectic/context.json");
  checks(lab, script("tracker", "echo 3 open tickets; echo DETAIL"), script("quiet", "true"));
  await lab.install("codex");
  await work(lab, "codex");
  const { context } = await new Conversation(lab, "codex").user("Waky waky, Jane");
  assertStringIncludes(
    context,
    `
Rouse · Waky Waky — context restored.
  Constitution: loaded
  Identity: loaded
  Tier 1.5 (hooks): PASSED 2/2 — 3 open tickets
  Root handoff: loaded (last updated: 2026-12-01)
  Tier 2.6 (memory): loaded ~1 KB (budget 12 KB)
  Per-WIP handoffs: loaded (2 files)
  Tier 4 (names): loaded (1 file)
  Thread: ${GOAL}, just now
  Skipped (not found): none

Ready. What are we picking up?`,
  );
  assertEquals(
    context.match(/\b(?:CONSTITUTION|IDENTITY|BRAND|DETAIL|ROOT|STRATEGY|MANIFEST|LISTED|BILLING|SHOP|JANE|ACME)\b/g),
    ["DETAIL", "CONSTITUTION", "IDENTITY", "BRAND", "ROOT", "STRATEGY", "MANIFEST", "BILLING", "SHOP", "JANE"],
  );
  for (const part of ["numbers.sql", "and wait", "never summarise, quote or commit"]) {
    assertStringIncludes(context, part);
  }
  assertEquals(lab.errors(), "");
});

labTest("only a woken conversation gets tiers 1 to 2.6 back, with fresh checks and one line", async (lab) => {
  workspace(lab);
  checks(lab, script("count", "echo >> ~/runs; echo run $(wc -l < ~/runs)"));
  await lab.install("codex");
  const talk = new Conversation(lab, "codex");
  assertLacks((await talk.start()).context, "CONSTITUTION");
  assertEquals((await talk.user("restore context menu")).outputs, []);
  assertLacks((await talk.compact()).context, "CONSTITUTION");

  assertStringIncludes((await talk.user("restore context acme")).context, "ACME");
  const { context, toUser } = await talk.compact();
  assertMatch(context, /CONSTITUTION[^]*ROOT[^]*\[MEMORY\]/);
  for (const later of ["BILLING", "ACME", "Ready."]) assertLacks(context, later);
  assertStringIncludes(
    toUser,
    "🔄 Context reloaded post-compaction. [Tier 1.5: PASSED 1/1 — run 2; Tier 2.6: loaded ~1 KB (budget 12 KB)]",
  );
  assertLacks((await talk.fire("SessionStart", { source: "compact", agent_id: "a" })).context, "CONSTITUTION");
  await talk.start("clear");
  assertLacks((await talk.compact()).context, "CONSTITUTION");
});

labTest(
  "with wake.onStart 50 KB arrives whole in pages, and the checks run once; a project can opt out",
  async (lab) => {
    const lines = fiftyKilobytes(lab);
    checks(lab, script("count", "echo >> ~/runs"));
    lab.configure({ wake: { onStart: true } });
    await lab.install();
    const talk = new Conversation(lab, "claude-code");
    const { context, toUser } = await talk.start();
    assertEquals([missingFrom(context, lines), lab.read("runs")], [[], "\n"]);
    assertStringIncludes(toUser, "Constitution: loaded");
    assertLacks(context, "to read");
    assertEquals(missingFrom((await talk.start("compact")).context, lines), []);

    lab.configure({ projects: { project: { root: lab.project, wake: { onStart: false } } } });
    assertLacks((await new Conversation(lab, "codex").start()).context, lines[0]);
  },
);

labTest("whatever the room, a file is either whole and loaded, or absent and listed to read", async (lab) => {
  await lab.install("claude-code");
  workspace(lab);
  lab.write(".rouse/soul/core.md", "Soul.\n".repeat(300));
  for (let n = 0; n < 40; n++) lab.write(`notes/WIP/w${n}/NEXT_SESSION_HANDOFF.md`, `Stream ${n}.\n`.repeat(20));
  const talk = new Conversation(lab, "claude-code");
  const compacted = JSON.stringify(talk.payload("SessionStart", { source: "compact" }));
  const states = new Set();
  for (const size of [2_000, 5_500, 7_000, 30_000]) {
    const text = "x".repeat(size);
    lab.write("notes/constitution.md", text);
    const asked = (await talk.user("waky waky")).context;
    const isWhole = asked.includes(text);
    assertStringIncludes(asked, `Constitution: ${isWhole ? "loaded" : "to read"}`);
    const handoffs = asked.split("Tier 3: Per-WIP").length - 1;
    assertStringIncludes(asked, `Per-WIP handoffs: ${handoffs ? `loaded (${handoffs} file` : "to read (42 files)"}`);
    states.add(isWhole);
    const { stdout } = await lab.rouse(["hook", "claude-code"], { stdin: compacted });
    const context = JSON.parse(stdout).hookSpecificOutput.additionalContext;
    assertEquals(context.includes(`- ${lab.path("notes/constitution.md")}`), !context.includes(text));
    assertLacks(context + asked, "host's limit");
  }
  assertEquals(states.size, 2);
});

labTest("with no registry the block says so, and the home-level memory index still loads", async (lab) => {
  lab.write("cyborg/memory-index.md", "PRIVATE INDEX\n".repeat(2_000));
  lab.write("project/MEMORY.md", "Not this one.");
  const { code, stdout } = await lab.rouse(["wake"]);
  assertEquals([code, stdout.split("\n")], [0, [
    "Rouse · Waky Waky — context restored.",
    "  Context registry: not found — Tier 1-4 paths skipped",
    "  Tier 1.5 (hooks): none registered",
    "  Tier 2.6 (memory): loaded ~12 KB (budget 12 KB), truncated",
    "  Thread: none",
    "  Skipped (not found): none",
    "",
    "Ready. What are we picking up?",
    "",
  ]]);
  assertLacks(await wake(lab, "--json"), "PRIVATE INDEX");
});

labTest("the memory index and the constitution are found in the stated order", async (lab) => {
  const pathOf = async (role, fields, env) => {
    workspace(lab, fields);
    const file = (await report(lab, env)).files.find((each) => each.role === role);
    return file && `${file.path.slice(lab.home.length + 1)} ${file.state}`;
  };
  Deno.mkdirSync(lab.path("cyborg/memory-index.md"), { recursive: true });
  assertEquals(await pathOf("memory", { memory_index_path: " " }), "notes/MEMORY.md loaded");
  lab.remove("cyborg");
  lab.write("cyborg/memory-index.md", "");
  assertEquals(await pathOf("memory", { memory_index_path: 7 }), "cyborg/memory-index.md loaded");
  assertEquals(await pathOf("memory", { memory_index_path: "AGENTS.md" }), "notes/AGENTS.md not found");
  assertEquals(await pathOf("memory", { memory_index_path: "AGENTS.md", workspace_root: "." }), undefined);

  const principles = { principles_path: "~/notes/brand.md" };
  assertEquals(await pathOf("constitution", principles), "notes/constitution.md loaded");
  assertEquals(await pathOf("constitution", { ...principles, constitution_path: null }), "notes/brand.md loaded");
  const env = { CODI_CONSTITUTION_PATH: "~/notes/listed.md" };
  assertEquals(await pathOf("constitution", principles, env), "notes/listed.md loaded");
});

labTest("the memory index is cut at a character, and says how much is left", (lab) => {
  const path = lab.path("index.md");
  const cut = (content, budget) => (lab.write(path, content), readMemoryIndex(path, budget).text);
  const more = (count) => `…(${count} more bytes — full index at ${path}; read on demand)`;
  assertEquals(cut("abc😀d", 4), `abc\n${more(5)}`);
  assertEquals(cut(utf16("abc😀d"), 4), `abc\n${more(5)}`);
  assertEquals(cut("abc\ndef", 4), `abc\n${more(3)}`);
  assertEquals(cut("😀", 2), more(4));
  assertEquals(cut("abc😀d", 8), "abc😀d");
  assertThrows(() => cut(Uint8Array.from({ length: 256 }, (_, n) => (n + 65) % 128), 300), Error, "Save it as UTF-8");
});

labTest(
  "files that are missing, unreadable or of another scope are each reported, and links are followed",
  async (lab) => {
    workspace(lab);
    await lab.install("codex");
    lab.configure({ projects: { shop: { root: lab.project, scope: "work" } } });
    lab.write("notes/constitution.md", utf16("---\r\nscope: work\r\n---\r\nCONSTITUTION\r\n"));
    lab.write("notes/identity.md", "---\nscope: family\n---\nIDENTITY\n");
    for (const path of ["brand.md", "plans/strategy.md", "workspace.manifest.yaml"]) lab.remove(`notes/${path}`);
    await runProcess(["mkfifo", lab.path("notes/plans/strategy.md")], { env: lab.env });
    Deno.symlinkSync("workspace.manifest.yaml", lab.path("notes/workspace.manifest.yaml"));
    Deno.symlinkSync("billing", lab.path("notes/WIP/same"));
    lab.write("elsewhere/NEXT_SESSION_HANDOFF.md", "LINKED");
    Deno.symlinkSync(lab.path("elsewhere"), lab.path("notes/WIP/linked"));

    const { context } = await new Conversation(lab, "codex").user("waky waky billing");
    for (
      const part of [
        "---\nCONSTITUTION\n",
        "LINKED",
        "Per-WIP handoffs: loaded (3 files)",
        `Skipped (not found): ${lab.path("notes/brand.md")}\n`,
        `Skipped (out of scope): ${lab.path("notes/identity.md")} (family)\n`,
        `Skipped (unreadable): ${lab.path("notes/plans/strategy.md")} (not a regular file), ${
          lab.path("notes/workspace")
        }`,
      ]
    ) assertStringIncludes(context, part);
    assertLacks(context, "IDENTITY");
    assertEquals(context.match(/BILLING/g).length, 1);
  },
);

labTest("a registry reads the same however it was saved, and a slip costs only its field", async (lab) => {
  workspace(lab);
  const expected = await wake(lab);
  const plain = lab.read(".rouse/context.json");
  const loose = `// Mine\n${plain.replace(/\n}/, ', /* more */\n"of_another_tool": 1,\n}')}`.replaceAll("\n", "\r\n");
  for (const content of [`\ufeff${loose}`, utf16(loose)]) {
    lab.write(".rouse/context.json", content);
    assertEquals(await wake(lab), expected);
  }
  for (
    const [content, problem] of [
      [plain.replace('"~/notes/brand.md"', "[1]"), /context\.json:4:3: "brand_path" must be a path in quotes/],
      [plain.replace("brand_path", "brand_pth"), /context\.json:4:3: .* did you mean "brand_path"/],
      [plain.replace('brand.md",', 'brand.md"'), /context\.json:5:3: comma expected at "workspace_root"/],
      [plain.replace("{", '{"memory_index_budget_bytes": "9",'), /:1:2: "memory_index_budget_bytes" must be a number/],
      [plain.slice(0, -12), /context\.json:8:\d+: /],
    ]
  ) {
    lab.write(".rouse/context.json", content);
    const status = await wake(lab);
    assertMatch(status, problem);
    assertEquals(status.replace(/ {2}⚠ WARN .*\n/g, ""), expected);
  }
  for (const content of ["[]", "null", "not json", "[".repeat(5_000)]) {
    lab.write(".rouse/context.json", content);
    const { problems, blocked } = await report(lab);
    assert(!blocked && problems.length === 1 && problems[0].includes("context.json"), problems.join());
  }
});

labTest("a conversation that was only woken is no thread to pick up", async (lab) => {
  await lab.install();
  const conversation = new Conversation(lab, "claude-code");
  await conversation.user("Waky waky");
  await conversation.say("Ready. What are we picking up?");
  assertStringIncludes(await wake(lab), "  Thread: none\n");
});

labTest("a wake repeats neither the thread nor a tier that this context holds unchanged", async (lab) => {
  workspace(lab);
  await lab.install("codex");
  lab.configure({ wake: { onStart: true } });
  const earlier = new Conversation(lab, "codex");
  await earlier.user(GOAL);
  await earlier.say("Started.");

  const talk = new Conversation(lab, "codex");
  const parts = ["CONSTITUTION", "IDENTITY", "BILLING", "JANE", "Quoted history"];
  const given = ({ context }) => parts.filter((part) => context.includes(part));
  assertEquals(given(await talk.start()), ["CONSTITUTION", "IDENTITY", "BILLING", "Quoted history"]);
  lab.write("notes/identity.md", "IDENTITY, revised\n");
  const woken = await talk.user("waky waky jane");
  assertEquals(given(woken), ["IDENTITY", "JANE"]);
  assertStringIncludes(woken.context, "Constitution: loaded");
  await talk.compact();
  assertEquals(given(await talk.user("waky waky")), ["BILLING"]);
});
