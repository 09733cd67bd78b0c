// What `install` adds beside the hooks: server entries, directives and skills.
import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { IS_WINDOWS } from "../../../src/platform/path.ts";
import { typedCommand } from "../../../src/platform/quote.ts";
import { labTest } from "../../support/lab.ts";
import { labTestWith, POSIX } from "../../support/programs.ts";

const JSON_TEXT = '{\r\n\t"mcpServers": {\r\n\t\t"other": {"command": "x"}\r\n\t}\r\n}';
const inJson = (text) => parseJsonc(text).mcpServers;
const HOSTS = {
  "claude-code": [".claude.json", JSON_TEXT, inJson, "CLAUDE.md", ".claude/skills"],
  "codex": [
    ".codex/config.toml",
    '# Mine.\r\n[mcp_servers.other]\r\ncommand="x"',
    (text) => parseToml(text).mcp_servers,
    "AGENTS.md",
    ".codex/skills",
  ],
  "gemini-cli": [".gemini/settings.json", JSON_TEXT, inJson, "GEMINI.md", ".gemini/skills"],
  "openclaw": [
    ".openclaw/openclaw.json",
    '// Mine.\n{\n  "mcp": { "servers": { "other": { "command": "x" } } },\n}\n',
    (text) => parseJsonc(text).mcp.servers,
    "AGENTS.md",
    ".openclaw/skills",
  ],
  "hermes": [
    ".hermes/config.yaml",
    "mcp_servers:\n  other: # Mine.\n    command: x\n",
    (text) => parseYaml(text).mcp_servers,
    "AGENTS.md",
    ".hermes/skills",
  ],
  "antigravity": [".gemini/config/mcp_config.json", JSON_TEXT, inJson, "AGENTS.md", ".gemini/config/skills"],
  "cursor": [".cursor/mcp.json", JSON_TEXT, inJson, ".cursor/rules/rouse.mdc", ".cursor/skills"],
  "windsurf": [
    ".codeium/windsurf/mcp_config.json",
    JSON_TEXT,
    inJson,
    ".windsurf/rules/rouse.md",
    ".codeium/windsurf/skills",
  ],
  "cline": [".cline/data/settings/cline_mcp_settings.json", JSON_TEXT, inJson, ".clinerules/rouse.md", ".cline/skills"],
};
const UNASKED = ["cursor", "windsurf", "cline"];
const SKILLS = ["handoff", "reentry", "rouse-cleanup", "rouse-setup", "upgrade", "wake"];

const usersFiles = (lab) =>
  Object.fromEntries(Object.entries(lab.files()).filter(([path]) => !path.startsWith(".rouse/")));
const skillsIn = (lab, folder) => Object.keys(lab.files(folder)).map((path) => path.split("/")[0]).sort();

async function uninstall(lab, ...args) {
  const done = await lab.rouse(["uninstall", ...args]);
  assertEquals(done.code, 0, done.stderr);
}

for (const [host, [file, text, serversIn, directive, skills]] of Object.entries(HOSTS)) {
  labTest(`${host}: server, directive and skills have a dry run, go in once and come out to the byte`, async (lab) => {
    lab.write(file, text);
    const before = usersFiles(lab);
    const args = UNASKED.includes(host) ? [host] : [host, "--mcp", "--directives"];

    assertStringIncludes((await lab.install(...args, "--dry-run")).stdout, "+## Reload after a compaction");
    assertEquals(lab.files(), before);

    await lab.install(...args);
    const { other, rouse } = serversIn(lab.read(file));
    assertEquals([other.command, rouse.command, rouse.args], ["x", lab.binary, ["mcp"]]);
    assertStringIncludes(lab.read(`project/${directive}`), "`wake` tool");
    assert(!lab.read(`project/${directive}`).includes(lab.root), "A file that may be committed names no path");
    assertEquals(skillsIn(lab, skills), SKILLS);

    const installed = usersFiles(lab);
    assertStringIncludes((await lab.install(host)).stdout, "Nothing to change.");
    assertEquals(usersFiles(lab), installed);

    await uninstall(lab);
    assertEquals(usersFiles(lab), before);
    assertEquals([lab.exists(skills), lab.exists("project/.cursor"), lab.exists("project/.clinerules")], [
      false,
      false,
      false,
    ]);
  });
}

labTest(
  "a host that was only found gets no file in the repository, and the user learns how to get one",
  async (lab) => {
    lab.write(".codeium/windsurf/mcp_config.json", "{}");
    lab.write(".claude/settings.json", "{}");
    const { stdout } = await lab.install("--directives");
    assertEquals(lab.git(lab.project, "status", "--porcelain"), "");
    assertStringIncludes(stdout, "rouse install windsurf");
    assertEquals(Object.keys(lab.json(".codeium/windsurf/mcp_config.json").mcpServers), ["rouse"]);
    assert(!lab.exists(".claude.json"));
  },
);

labTest("the always-on rules carry the front matter that makes their hosts load them", async (lab) => {
  await lab.install("cursor", "windsurf");
  const frontMatter = (path) => parseYaml(/^---\n([^]*?)\n---\n/.exec(lab.read(`project/${path}`))[1]);
  assertEquals(frontMatter(".cursor/rules/rouse.mdc").alwaysApply, true);
  assertEquals(frontMatter(".windsurf/rules/rouse.md").trigger, "always_on");
  await uninstall(lab, "--project", "project");
  assertEquals(lab.git(lab.project, "status", "--porcelain"), "");
});

labTest("a new CLAUDE.md does not hide AGENTS.md, and what the user adds to it outlives the block", async (lab) => {
  await lab.install("claude-code", "--directives");
  lab.write("project/CLAUDE.md", `${lab.read("project/CLAUDE.md")}Be brief.\n`);
  await lab.install("claude-code");
  assertMatch(lab.read("project/CLAUDE.md"), /^@AGENTS\.md$/m);
  await lab.install("claude-code", "--without", "directives");
  assertEquals(lab.read("project/CLAUDE.md"), "Be brief.\n");
});

labTest("a block that two hosts share is written once, and goes with the last of them", async (lab) => {
  const rules = "\ufeff# Rules\r\nNo line end here";
  const bytesOf = () => Deno.readFileSync(lab.path("project/AGENTS.md"));
  lab.write("project/AGENTS.md", rules);
  await lab.install("codex", "antigravity", "--directives");
  assertEquals(lab.read("project/AGENTS.md").split("rouse:begin").length, 2);
  assertNotMatch(lab.read("project/AGENTS.md"), /[^\r]\n/);
  await uninstall(lab, "codex");
  assertStringIncludes(lab.read("project/AGENTS.md"), "rouse:begin");
  await uninstall(lab, "antigravity");
  assertEquals(bytesOf(), new TextEncoder().encode(rules));
});

labTest("a rule that came with the repository survives this user's install and uninstall", async (lab) => {
  await lab.install("windsurf");
  const committed = lab.read("project/.windsurf/rules/rouse.md");
  lab.remove(".rouse");
  await lab.install("windsurf");
  await uninstall(lab);
  assertEquals(lab.read("project/.windsurf/rules/rouse.md"), committed);
});

labTest("half a block, or a config that does not parse, stops the install before anything is written", async (lab) => {
  for (
    const [path, text, line] of [["project/AGENTS.md", "A\n<!-- rouse:begin -->\nMine\n", 2], [
      ".codex/config.toml",
      "a = [\n=",
      2,
    ]]
  ) {
    lab.write(path, text);
    const before = lab.files();
    const done = await lab.rouse(["install", "codex", "--mcp", "--directives"]);
    assertEquals([done.code, lab.files()], [1, before]);
    assertStringIncludes(done.stderr, `${lab.path(path)}:${line}:`);
  }
});

labTestWith(POSIX, "a link in the repository cannot lead a directive out of it", async (lab) => {
  Deno.symlinkSync(lab.write("notes.md", "Mine.\n"), lab.path("project/CLAUDE.md"));
  Deno.symlinkSync(lab.path("elsewhere"), lab.path("project/.windsurf"));
  const { stdout } = await lab.install("claude-code", "windsurf", "--directives");
  assertEquals([lab.read("notes.md"), lab.exists("elsewhere")], ["Mine.\n", false]);
  assertEquals(stdout.split("leads outside the project").length, 3);
});

labTestWith(POSIX, "skills seen again through a linked folder are not taken for the user's own", async (lab) => {
  await lab.install("codex");
  Deno.mkdirSync(lab.path(".agents"));
  Deno.symlinkSync(lab.path(".codex/skills"), lab.path(".agents/skills"));
  assertStringIncludes((await lab.install("codex")).stdout, "Nothing to change.");
});

labTestWith(POSIX, "a read-only skills folder costs the skills and not the install", async (lab) => {
  Deno.mkdirSync(lab.path(".claude"));
  Deno.mkdirSync(lab.path(".claude/skills"), { mode: 0o555 });
  assertStringIncludes((await lab.install("claude-code")).stdout, "No skills were written");
  assert(lab.json(".claude/settings.json").hooks.SessionStart);
});

labTest("a skill, rule or server of the user's own is never overwritten or removed", async (lab) => {
  lab.write(".claude/skills/handoff/SKILL.md", "My handoff.\n");
  lab.write(".claude/commands/wake.md", "My wake.\n");
  lab.write("project/.windsurf/rules/rouse.md", "My rule.\n");
  lab.write(".codeium/windsurf/mcp_config.json", '{"mcpServers":{"rouse":{"command":"mine"}}}');
  const before = usersFiles(lab);
  const { stdout } = await lab.install("claude-code", "windsurf");
  assertStringIncludes(stdout, "own skill named handoff, so Rouse's is rouse-handoff");
  assertStringIncludes(stdout, "already has a server named rouse");
  assertMatch(lab.read(".claude/skills/rouse-wake/SKILL.md"), /^name: rouse-wake$/m);
  for (const [path, text] of Object.entries(before)) assertEquals(lab.read(path), text);

  const edited = lab.read(".claude/skills/upgrade/SKILL.md").replace("1. Run", "1. Ask me. Run");
  lab.write(".claude/skills/upgrade/SKILL.md", edited);
  await lab.install("claude-code");
  await uninstall(lab);
  assertEquals(usersFiles(lab), { ...before, ".claude/skills/upgrade/SKILL.md": edited });
});

labTest("a second install repairs the server's command and keeps what the host added to its entry", async (lab) => {
  const file = ".config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json";
  const inEditor = Deno.build.os === "linux" ? lab.write(file, "{}") : HOSTS.cline[0];
  await lab.install("cline");
  lab.write(
    inEditor,
    JSON.stringify({ mcpServers: { rouse: { command: "/old/rouse", args: [], autoApprove: ["wake"] } } }),
  );
  await lab.install("cline");
  assertEquals(lab.json(inEditor).mcpServers.rouse, { command: lab.binary, args: ["mcp"], autoApprove: ["wake"] });
});

labTest("skills follow the reflexes, take one line of output and can be switched off", async (lab) => {
  const { stdout } = await lab.install();
  assertEquals(stdout.split("\n").filter((line) => line.includes("skills")).length, 1);
  await lab.install("codex", "--without", "skills");
  await lab.install();
  assertEquals([skillsIn(lab, ".claude/skills"), lab.exists(".codex/skills")], [SKILLS, false]);
  await lab.install("claude-code", "--only", "rules");
  assertEquals(Object.keys(lab.files(".claude")), ["settings.json"]);
});

labTest("every command and flag that a skill names exists, and the upgrade verifies before it unpacks", async (lab) => {
  await lab.install("codex");
  const texts = lab.files(".codex/skills");
  const rouse = typedCommand([lab.binary]);
  const used = Object.values(texts).flatMap((text) => text.split("`").filter((span) => span.includes(`${rouse} `)))
    .map((span) => span.slice(span.indexOf(rouse) + rouse.length).trim().split(" "))
    .filter(([name]) => !name.startsWith("-"));
  assert(IS_WINDOWS || used.length > 10);
  for (const [name, flags] of Map.groupBy(used, ([name]) => name)) {
    const { code, stdout } = await lab.rouse([name, "--help"]);
    assertEquals(code, 0, name);
    for (const flag of flags.flat().filter((word) => word.startsWith("--"))) assertStringIncludes(stdout, flag);
  }
  assertMatch(texts["upgrade/SKILL.md"], /SHA256SUMS[^]*stop[^]*Unpack it[^]* install`[^]* doctor`/);
});

labTest("--resident swaps only the shell hook, is remembered, and is undone to the byte", async (lab) => {
  await lab.install();
  const before = usersFiles(lab);
  assertStringIncludes((await lab.install("claude-code", "codex", "--resident")).stdout, "Hooks need review");
  lab.configure({ guard: { deny: ["deploy"] } });
  assertStringIncludes((await lab.install()).stdout, "Nothing to change.");
  const typesIn = (file) =>
    lab.json(file).hooks.PreToolUse.map(({ matcher, hooks }) => [/Bash/.test(matcher), hooks[0].type]);
  assertEquals(typesIn(".claude/settings.json"), [[false, "command"], [true, "mcp_tool"]]);
  assertEquals(typesIn(".codex/hooks.json"), [[true, "mcp_tool"], [false, "command"], [false, "command"]]);
  assertEquals(parseToml(lab.read(".codex/config.toml")).mcp_servers.rouse.command, lab.binary);

  await lab.install("claude-code", "codex", "--without", "resident");
  assertEquals(usersFiles(lab), before);
  for (const args of [["windsurf", "--resident"], ["codex", "--resident", "--without", "mcp"]]) {
    assertEquals((await lab.rouse(["install", ...args])).code, 2);
  }
});
