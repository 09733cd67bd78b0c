import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "../../src/platform/path.ts";
import { labTest, ROOT } from "../support/lab.ts";
import { PLUGIN_FOLDER } from "../support/openclaw.ts";

const CONFIG = ".openclaw/openclaw.json";
const HAND_WRITTEN = `// My gateway
{
  gateway: { port: 0x4965, auth: { token: 'it\\'s // no comment' } }, /* keep */
  agents: { defaults: { workspace: '~/project', temperature: .5 } },
  plugins: {
    allow: ['voice-call',],
    entries: {
      'voice-call': { enabled: true }, // phone
    },
  },
}
`;

const uninstall = async (lab) => assertEquals((await lab.rouse(["uninstall", "openclaw"])).code, 0);

labTest("install writes the plugin as it is in the repository, and says which permission it sets", async (lab) => {
  const { stdout } = await lab.install("openclaw");
  assertStringIncludes(stdout, "plugins.entries.rouse.hooks.allowConversationAccess");
  assertStringIncludes(stdout, "openclaw gateway restart");
  assertEquals(lab.json(CONFIG), {
    plugins: { entries: { rouse: { enabled: true, hooks: { allowConversationAccess: true } } } },
  });
  const source = Deno.readTextFileSync(join(ROOT, "src/hosts/openclaw/plugin/lifecycle.js"));
  assertEquals(lab.read(`${PLUGIN_FOLDER}/lifecycle.js`), source);
  const { default: plugin } = await import(`file://${lab.path(`${PLUGIN_FOLDER}/index.js`)}`);
  assertEquals(plugin.id, lab.json(`${PLUGIN_FOLDER}/openclaw.plugin.json`).id);
  await uninstall(lab);
  assert(!lab.exists(".openclaw"));
});

for (const [name, text] of Object.entries({ LF: HAND_WRITTEN, CRLF: HAND_WRITTEN.replaceAll("\n", "\r\n") })) {
  labTest(`a JSON5 config with ${name} gains only our lines, once, and comes back byte for byte`, async (lab) => {
    lab.write(CONFIG, text);
    const dry = await lab.install("openclaw", "--dry-run");
    assertStringIncludes(dry.stdout, '"allowConversationAccess": true');
    assertStringIncludes(dry.stdout, "Would create 8 files of Rouse's plugin in ~/.openclaw/extensions/rouse\n");
    assert(!dry.stdout.includes("lifecycle.js"), dry.stdout);
    assertEquals(lab.files(".openclaw"), { "openclaw.json": text });

    await lab.install("openclaw");
    const installed = lab.read(CONFIG);
    for (const line of text.split(/\r?\n/)) if (!line.includes("allow:")) assertStringIncludes(installed, line);
    const { plugins } = new Function(`return (${installed})`)();
    assertEquals(plugins.allow, ["voice-call", "rouse"]);
    assertEquals(plugins.entries.rouse, { enabled: true, hooks: { allowConversationAccess: true } });

    const again = await lab.install("openclaw");
    assertStringIncludes(again.stdout, "Nothing to change.");
    assert(!again.stdout.includes("Restart"), again.stdout);
    await uninstall(lab);
    assertEquals(lab.files(".openclaw"), { "openclaw.json": text });
  });
}

labTest("a section that lives in an included file is edited there", async (lab) => {
  const files = {
    "openclaw.json": "{ plugins: { $include: './plugins.json5' }, mcp: { $include: './mcp.json5' } }",
    "mcp.json5": "{\n  servers: {\n    docs: { command: 'docs' },\n  },\n}\n",
    "plugins.json5": "{\n  allow: ['a'],\n}\n",
  };
  for (const [name, text] of Object.entries(files)) lab.write(`.openclaw/${name}`, text);
  await lab.install("openclaw", "--mcp");
  assertEquals(lab.read(CONFIG), files["openclaw.json"]);
  assertStringIncludes(lab.read(".openclaw/mcp.json5"), lab.binary);
  assertStringIncludes(lab.read(".openclaw/plugins.json5"), "allowConversationAccess");
  await uninstall(lab);
  assertEquals(lab.files(".openclaw"), files);
});

labTest("a config that cannot be edited safely is refused with its place, and nothing is written", async (lab) => {
  const cases = [
    ["{\n  gateway: { mode: 'local },\n}", "openclaw.json:2: "],
    ["{\n  a: 1,\n  plugins: [],\n}", 'openclaw.json:3: "plugins" must be an object'],
    ["{ plugins: { $include: 'gone.json5' } }", "gone.json5, which does not exist"],
    ["{ $include: 'openclaw.json' }", "more than 10 files deep"],
  ];
  for (const [text, cause] of cases) {
    lab.write(CONFIG, text);
    const { code, stderr } = await lab.rouse(["install", "openclaw"]);
    assertEquals(code, 1);
    assertStringIncludes(stderr, cause);
    assertEquals(lab.files(".openclaw"), { "openclaw.json": text });
  }
});

labTest("switches that the user turned off stay off, and install says what they prevent", async (lab) => {
  const text = "{ plugins: { deny: ['rouse'], allow: [], entries: { rouse: { enabled: false } } } }";
  lab.write(CONFIG, text);
  const { stdout } = await lab.install("openclaw");
  assertStringIncludes(stdout, "until you set plugins.entries.rouse.enabled to true");
  assertStringIncludes(stdout, 'take "rouse" out of plugins.deny');
  assertStringIncludes(lab.read(CONFIG), "allow: []");
  await uninstall(lab);
  assertEquals(lab.read(CONFIG), text);
});

labTest("another plugin of the same name is neither replaced nor removed", async (lab) => {
  lab.write(`${PLUGIN_FOLDER}/index.js`, "export default {};");
  assertStringIncludes((await lab.rouse(["install", "openclaw"])).stderr, "Rouse did not write");
  await uninstall(lab);
  assertEquals(lab.files(PLUGIN_FOLDER), { "index.js": "export default {};" });
});

labTest("install names each workspace that is not a project, until it is one", async (lab) => {
  const env = { OPENCLAW_STATE_DIR: "~/state" };
  const workspace = lab.repository("state/workspace-ops");
  lab.write("state/openclaw.json", "{ agents: { entries: { main: { workspace: '~/project' }, ops: {} } } }");
  const first = await lab.rouse(["install", "openclaw"], { env });
  assertEquals(first.stdout.match(/workspace \S+ is not a registered/g), [
    "workspace ~/state/workspace-ops is not a registered",
  ]);
  assertStringIncludes(first.stdout, `rouse install openclaw --project ${workspace}`);
  assert(lab.exists("state/extensions/rouse/index.js"));
  const second = await lab.rouse(["install", "openclaw", "--project", workspace], { env });
  assert(!second.stdout.includes("not a registered"), second.stdout);
});
