import { assert, assertEquals } from "@std/assert";
import { placedEntries, wordsOf } from "../../../src/hosts/shared/hook_groups.ts";
import { posixCommand, powershellCommand, splitCommand } from "../../../src/platform/quote.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { Conversation, HOOK_FILES } from "../../support/conversation.ts";
import { BINARY, copyBinary, labTest } from "../../support/lab.ts";

const [SETTINGS, HOOKS, CONFIG] = [HOOK_FILES["claude-code"], HOOK_FILES.codex, ".rouse/config.jsonc"];
const theirs = (command) => ({ hooks: [{ type: "command", command }] });
const entriesIn = (lab, file) => placedEntries(lab.json(file).hooks);
const outsideRouse = (lab) =>
  Object.fromEntries(Object.entries(lab.files()).filter(([path]) => !path.startsWith(".rouse/")));

labTest("install says what it did, and a second run changes nothing", async (lab) => {
  lab.write(SETTINGS, "{}");
  lab.write(".codex/config.toml", "");
  const { stdout } = await lab.rouse(["install"]);
  assertHolds(
    stdout,
    "Hosts: Claude Code, Codex",
    "with the rules in AGENTS.md",
    "backup: ~/.rouse/backups/",
    "Hooks need review",
    "stores redacted",
  );
  for (const { entry } of [...entriesIn(lab, SETTINGS), ...entriesIn(lab, HOOKS)]) {
    assert(wordsOf(entry)[0] === BINARY && entry.timeout > 0);
  }
  assertEquals(lab.read(".codex/config.toml"), "");
  const before = lab.files();
  const again = (await lab.rouse(["install"])).stdout;
  assertHolds(again, "Nothing to change.");
  assertLacks(again, "Hooks need review");
  assertEquals(lab.files(), before);
});

labTest("install then uninstall gives back the same bytes, whatever the style", async (lab) => {
  const busy = { z: 1, hooks: { Stop: [theirs("say done")], SessionStart: [] }, a: { env: {} } };
  const styles = [
    undefined,
    "",
    "{}",
    '{ "hooks": { } }\n',
    JSON.stringify(busy),
    `${JSON.stringify(busy, null, 4)}\n`,
    `\ufeff${JSON.stringify(busy, null, "\t").replaceAll("\n", "\r\n")}`,
  ];
  const bytes = () => lab.exists(SETTINGS) ? Deno.readFileSync(lab.path(SETTINGS)) : undefined;
  for (const text of styles) {
    if (text !== undefined) lab.write(SETTINGS, text);
    const [before, tree] = [bytes(), outsideRouse(lab)];
    await lab.install();
    assertHolds(lab.read(SETTINGS), " hook claude-code");
    if (text?.includes("\r\n")) assert(!/[^\r]\n/.test(lab.read(SETTINGS)) && bytes()[0] === 0xef);
    assertEquals((await lab.rouse(["uninstall"])).code, 0);
    assertEquals([bytes(), outsideRouse(lab), lab.exists(".codex")], [before, tree, false]);
  }
});

labTest("a chain of links and the file's mode survive, and the backup holds the old bytes", async (lab) => {
  const real = lab.write("dotfiles/claude.json", '{"model": "opus"}\n');
  Deno.chmodSync(real, 0o640);
  Deno.symlinkSync("claude.json", lab.path("dotfiles/middle.json"));
  Deno.mkdirSync(lab.path(".claude"));
  Deno.symlinkSync("../dotfiles/middle.json", lab.path(SETTINGS));
  await lab.install("claude-code");
  assert(Deno.lstatSync(lab.path(SETTINGS)).isSymlink && lab.json(real).hooks.SessionStart);
  assertEquals([Deno.statSync(real).mode & 0o777, Object.values(lab.files(".rouse/backups"))], [0o640, [
    '{"model": "opus"}\n',
  ]]);
});

labTest("a file that does not parse is refused with line and column, and nothing at all is written", async (lab) => {
  const broken = [
    ['{\n  "hooks": {},\n}', ":3:1"],
    ['{\n  // note\n  "hooks": {}\n}', ":2:3: comments are not allowed"],
    ['{"hooks": {', ":1:12"],
    ['{"hooks": []}', '"hooks" must be an object'],
  ];
  for (const [text, place] of broken) {
    lab.write(HOOKS, text);
    const before = lab.files();
    const { code, stderr } = await lab.rouse(["install", "claude-code", "codex"]);
    assertEquals(code, 1);
    assertHolds(stderr, lab.path(HOOKS), place, "Nothing was written");
    assertEquals(lab.files(), before);
  }
});

labTest("a read-only file is left alone, and the change is printed instead", async (lab) => {
  Deno.chmodSync(lab.write(SETTINGS, "{}\n"), 0o444);
  const before = lab.files();
  const { code, stderr } = await lab.rouse(["install", "claude-code", "codex"]);
  assertEquals([code, lab.files()], [1, before]);
  assertHolds(stderr, "is read-only", '+    "SessionStart": [');
});

labTest("--dry-run shows a diff and --print the entries, and neither writes", async (lab) => {
  lab.write(SETTINGS, '{\n  "model": "opus"\n}\n');
  const before = lab.files();
  assertHolds(
    (await lab.install("claude-code", "--dry-run")).stdout,
    '-  "model": "opus"\n+  "model": "opus",',
    "nothing was written",
  );
  const printed = JSON.parse((await lab.install("codex", "--print")).stdout);
  assertEquals([lab.files(), lab.exists(".rouse")], [before, false]);
  await lab.install("codex");
  assertEquals(lab.json(HOOKS), printed);
});

labTest("after the binary moves, entries are repaired in their places and work from an awkward path", async (lab) => {
  lab.write(HOOKS, JSON.stringify({ hooks: { Stop: [theirs("before")] } }));
  await lab.install();
  const hooks = lab.json(HOOKS);
  hooks.hooks.Stop.push(theirs("after"));
  lab.write(HOOKS, JSON.stringify(hooks, null, 2));
  const places = () => [SETTINGS, HOOKS].flatMap((file) => entriesIn(lab, file).map(({ entry: _, ...place }) => place));
  const before = places();

  lab.binary = copyBinary(lab.path("My Tools/it's $HOME/rouse"));
  const { stdout } = await lab.install();
  assertHolds(stdout, "trust Rouse's hooks again");
  assertLacks(stdout, '"after"');
  assertEquals(places(), before);
  assertLacks(lab.read(SETTINGS) + lab.read(HOOKS), BINARY);
  assertHolds((await new Conversation(lab, "codex").compact()).context, "Keep commits small.");
  assertHolds(
    (await lab.rouse(["uninstall"])).stdout,
    'Your Stop hook "after" has moved up in the list, so you must trust it again',
  );
});

labTest("entries name the link on PATH, not the versioned folder behind it", async (lab) => {
  Deno.mkdirSync(lab.path("bin"));
  Deno.symlinkSync(BINARY, lab.path("bin/rouse"));
  lab.env.PATH = `${lab.path("bin")}:${lab.env.PATH}`;
  await lab.install("codex");
  assertEquals(wordsOf(entriesIn(lab, HOOKS)[0].entry)[0], lab.path("bin/rouse"));
});

labTest("uninstall takes only our entries out of a shared group, and leaves those written by hand", async (lab) => {
  await lab.install("claude-code");
  const settings = lab.json(SETTINGS);
  const [other, byHand] = [
    theirs("othertool hook stop --part notify").hooks[0],
    theirs(`${posixCommand([BINARY])} hook --project /x`).hooks[0],
  ];
  settings.hooks.Stop[0].hooks.push(other, byHand);
  lab.write(SETTINGS, JSON.stringify(settings, null, 2));
  assertHolds((await lab.install("claude-code")).stdout, "Nothing to change.", "written by hand");
  await lab.rouse(["uninstall"]);
  assertEquals(lab.json(SETTINGS), { hooks: { Stop: [{ hooks: [other, byHand] }] } });
});

labTest(
  "projects are added to the config beside its comments, under distinct names, and can be taken out",
  async (lab) => {
    const config = '// Mine.\n{\n  "thread": { "budget": 4000 }, // small\n}\n';
    lab.write(CONFIG, config);
    const [first, second] = [lab.repository("a/app"), lab.repository("b/app")];
    await lab.install("codex", "--project", first, "--project", second, "--project", `shop=${lab.project}`);
    assertHolds(lab.read(CONFIG), "// Mine.", "// small", '"app"', '"b-app"', '"shop"');
    const hooks = lab.read(HOOKS);
    assertEquals((await lab.rouse(["uninstall", "--project", "shpo"])).code, 2);
    await lab.rouse(["uninstall", "--project", "app", "--project", second, "--project", "shop"]);
    assertEquals([lab.read(CONFIG), lab.read(HOOKS)], [config, hooks]);
  },
);

labTest("--only is remembered, wires less, and never edits an entry that Codex keeps", async (lab) => {
  await lab.install("codex");
  const all = entriesIn(lab, HOOKS).map((placed) => JSON.stringify(placed));
  await lab.install("codex", "--only", "rules");
  await lab.install("codex");
  assert(!lab.json(HOOKS).hooks.Stop && entriesIn(lab, HOOKS).every((placed) => all.includes(JSON.stringify(placed))));
  await lab.install("codex", "--only", "all");
  assertEquals(entriesIn(lab, HOOKS).length, all.length);
});

labTest("the hosts' folder variables are honoured, and a non-default home goes into the entries", async (lab) => {
  const env = { CLAUDE_CONFIG_DIR: lab.path("cc"), CODEX_HOME: lab.path("cx"), ROUSE_HOME: lab.path("my home") };
  await lab.rouse(["install", "claude-code", "codex"], { env });
  for (const file of ["cc/settings.json", "cx/hooks.json"]) {
    assertEquals(wordsOf(entriesIn(lab, file)[0].entry).slice(-2), ["--home", env.ROUSE_HOME]);
  }
  assertEquals([".claude", ".codex", ".rouse"].filter((folder) => lab.exists(folder)), []);
});

labTest("Compact Reload's projects are imported once, and an old Codex is warned of", async (lab) => {
  const projects = [{ name: "legacy", root: lab.repository("old") }, { name: "gone", root: lab.path("gone") }];
  lab.write(".codex/hooks/agents-compact-reload/projects.json", JSON.stringify({ projects }));
  Deno.chmodSync(lab.write("bin/codex", "#!/bin/sh\necho codex-cli 0.99.0\n"), 0o755);
  lab.env.PATH = `${lab.path("bin")}:${lab.env.PATH}`;
  assertHolds((await lab.install("codex")).stdout, "Imported legacy", "is gone", "0.99.0 is older than 0.145.0");
  await lab.rouse(["uninstall", "--project", "legacy"]);
  await lab.install("codex");
  assertEquals(Object.keys(lab.json(CONFIG).projects), ["project"]);
});

labTest("uninstall keeps the state unless told to purge", async (lab) => {
  await lab.install();
  const talk = new Conversation(lab, "codex");
  await talk.user("Rename the billing module to invoicing.");
  await talk.say("Done.");
  await lab.rouse(["uninstall"]);
  assertHolds(lab.stored(), "billing module");
  await lab.rouse(["uninstall", "--purge"]);
  assertLacks(lab.stored(), "billing module");
});

Deno.test("a command line survives quoting for sh and for PowerShell", () => {
  const words = ["C:\\Users\\First Last\\it's\\rouse.exe", "hook", "--home", '/a b/$x`y"z'];
  assertEquals(splitCommand(posixCommand(words)), words);
  assertEquals(splitCommand(powershellCommand(words)), words);
  assert(powershellCommand(words).startsWith("& 'C:\\Users\\First Last\\it''s\\rouse.exe' hook"));
});
