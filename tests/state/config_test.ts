import { assert, assertEquals } from "@std/assert";
import { isWithin } from "../../src/platform/path.ts";
import { loadConfig, rememberConfig } from "../../src/state/config.ts";
import { findHome } from "../../src/state/home.ts";
import { appendLog, readLog } from "../../src/state/log.ts";
import { assertHolds } from "../support/assertions.ts";
import { labTest } from "../support/lab.ts";

function configOf(lab, content) {
  lab.write(".rouse/config.jsonc", content);
  return loadConfig(findHome(lab.path(".rouse")));
}

labTest("a config may have comments, trailing commas, a BOM, CRLF or UTF-16", async (lab) => {
  const text = '// mine\r\n{ "thread": { "budget": 3000, }, }\r\n';
  const utf16 = new Uint8Array(new Uint16Array([0xfeff, ...[...text].map((unit) => unit.charCodeAt(0))]).buffer);
  for (const content of [text, `\ufeff${text}`, utf16]) {
    assertEquals((await configOf(lab, content)).config.thread, { budget: 3000, retentionDays: 90 });
  }
});

labTest("a wrong setting is named by line and field, and the rest still counts", async (lab) => {
  const { config, problems } = await configOf(
    lab,
    '{\n"thread": { "budget": "big", "retentionDays": 7 },\n"gaurd": {}\n}',
  );
  assertEquals(config.thread, { budget: 6000, retentionDays: 7 });
  assertHolds(problems[0], 'config.jsonc:2:13: "thread.budget" must be a whole number');
  assertHolds(problems[1], ":3:1:", 'did you mean "guard"?');
  assertHolds((await configOf(lab, "[]")).unreadable, "must be an object");
});

const DENY = '"deny": ["npm publish"]';

labTest("no mistake drops an entry of the deny list, even with no good config before it", async (lab) => {
  for (
    const content of [
      `{ "thread": { "budget": 3000 },, "guard": { ${DENY} } }`,
      `{ "thread": {} "guard": { ${DENY} } }`,
      `{ "thread": {} }, "guard": { ${DENY} } }`,
      `{ "update": { "url": "https://example.com }\n "guard": { ${DENY} } }`,
      `{ "guard": { "deny": ["npm publish", "allow": ["rm -rf ~"] } }`,
      "{ guard: { deny: ['npm publish'] } } // deny: ['ls']",
      "{ “guard”: { “deny”: [“npm publish”] } }",
      '{ "guard": { "deny": ["", "npm publish", 7, null] } }',
      '{ "guard": { "deny": "npm publish" } }',
      '{ "guard": { "deny": [["npm", "publish"]] } }',
      `{ "guard": { ${DENY} }, "guard": { "ask": ["make"] } }`,
      `{ "guard": { ${DENY}, "deny": [] } }`,
      `{ "gaurd": { ${DENY} } }`,
      '{ "guard": { "Deny": ["npm publish"] } }',
      '{ "guard.deny": ["npm publish"] }',
      `[{ ${DENY} }]`,
    ]
  ) {
    const { config: { guard }, unreadable, problems } = await configOf(lab, content);
    assertEquals([guard.deny, guard.allow], [["npm publish"], []], content);
    assert(unreadable || problems.length > 0, content);
  }
});

labTest("an empty or damaged config keeps the last good projects and rules, but nothing that loosens", async (lab) => {
  const good = await configOf(
    lab,
    JSON.stringify({
      projects: { shop: { root: lab.project } },
      reflexes: { voice: false },
      guard: { deny: ["make ship"], off: ["drop-stash"] },
      drift: { command: "judge" },
    }),
  );
  rememberConfig(findHome(lab.path(".rouse")), good);
  for (const content of ["", " \n", "// gone\n", '{"projects": {"sh', "[]", "[".repeat(999)]) {
    const loaded = await configOf(lab, content);
    rememberConfig(findHome(lab.path(".rouse")), loaded);
    const { projects, reflexes, guard, drift, thread } = loaded.config;
    assertEquals(
      [projects, reflexes.thread, reflexes.voice, guard.deny, guard.off, drift, thread.retentionDays],
      [good.config.projects, true, false, ["make ship"], [], {}, Infinity],
    );
    assertHolds(loaded.unreadable ?? loaded.problems[0], "config.jsonc");
  }
  assertEquals((await configOf(lab, '{"guard": {"denylist": 1}}')).config.guard.deny, ["make ship"]);
  assertEquals((await configOf(lab, "{}")).config.guard.deny, []);
});

labTest("a mistake never makes Rouse store more, erase more or guard less", async (lab) => {
  const cases = {
    '{"reflexes": {"thread": "false"}}': ["reflexes", "thread", false],
    '{"reflexes": {"thread": "disabled"}}': ["reflexes", "thread", false],
    '{"reflexes": {"thread": "true"}}': ["reflexes", "thread", true],
    '{"reflexes": {"thraed": false}}': ["reflexes", "thread", false],
    '{"reflexes": {"thread": false}, "reflexes": {"voice": false}}': ["reflexes", "thread", false],
    '{"thread": false}': ["reflexes", "thread", false],
    '{"reflexes": {"guard": "false"}}': ["reflexes", "guard", true],
    '{"thread": {"retentionDays": "365"}}': ["thread", "retentionDays", Infinity],
    '{"thread": {"retentionDays": 0}}': ["thread", "retentionDays", Infinity],
    '{"thread": {"keepDays": 365}}': ["thread", "retentionDays", Infinity],
    '{"thread": {"retentionDays": 365, "retentionDays": 3}}': ["thread", "retentionDays", Infinity],
    '{"guard": {"protectedBranches": "live"}}': ["guard", "protectedBranches", ["main", "master", "live"]],
    '{"guard": {"off": "drop-stash"}}': ["guard", "off", []],
  };
  for (const [content, [group, key, expected]] of Object.entries(cases)) {
    assertEquals((await configOf(lab, content)).config[group][key], expected, content);
  }
});

labTest("a space around a root is dropped, unless the folder really has it", async (lab) => {
  const rootOf = async (root) =>
    (await configOf(lab, JSON.stringify({ projects: { shop: { root } } }))).config.projects.shop.root;
  assertEquals([await rootOf(`${lab.project} `), await rootOf(` ${lab.project}`)], [lab.project, lab.project]);
  Deno.mkdirSync(`${lab.project} `);
  assertEquals(await rootOf(`${lab.project} `), `${lab.project} `);
});

labTest("a log stays bounded and keeps its newest lines", (lab) => {
  const home = findHome(lab.path(".rouse"));
  for (let count = 0; count < 500; count++) appendLog(home, "test", { count }, 2_000);
  assert(lab.stored().length < 4_200);
  assertEquals(readLog(home, "test").at(-1).count, 499);
});

Deno.test("a folder contains itself and what is below it, not a namesake", () => {
  assertEquals(
    [["/a/app", "/a/app"], ["/a/app", "/a/app/x"], ["/", "/a"], ["/a/app", "/a/apple"]].map((pair) =>
      isWithin(...pair, false)
    ),
    [true, true, true, false],
  );
  assertEquals([["D:\\Code", "d:/code/x"], ["D:\\Code", "C:\\Code"]].map((pair) => isWithin(...pair, true)), [
    true,
    false,
  ]);
});
