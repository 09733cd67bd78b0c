import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { parse } from "yaml";
import { posixCommand } from "../../src/platform/quote.ts";
import { AGENTS } from "../support/agents/table.ts";
import { labTest } from "../support/lab.ts";

/** All but Rouse's own home and git's files. */
function usersFiles(lab) {
  return Object.fromEntries(Object.entries(lab.files()).filter(([path]) => !/^\.rouse\/|\/\.git\//.test(path)));
}

const topFolders = (lab) => Array.from(Deno.readDirSync(lab.home), ({ name }) => name).sort();

for (const [host, { hookFile, usersHooks }] of Object.entries(AGENTS).filter(([, { hookFile }]) => hookFile)) {
  labTest(`${host}: install keeps the user's hooks, repairs its own in place, and leaves no trace`, async (lab) => {
    lab.write(hookFile, usersHooks);
    const before = usersFiles(lab);
    assertStringIncludes((await lab.install(host, "--dry-run")).stdout, `hook ${host} --part`);
    assertEquals([usersFiles(lab), lab.exists(".rouse")], [before, false]);

    await lab.install(host);
    const installed = lab.read(hookFile);
    assertStringIncludes(installed, "mine");
    assertStringIncludes((await lab.install(host)).stdout, "Nothing to change.");
    lab.write(hookFile, installed.replaceAll(lab.binary, "/old/place/rouse"));
    await lab.install(host);
    assertEquals(lab.read(hookFile), installed);

    assertEquals((await lab.rouse(["uninstall"])).code, 0);
    assertEquals(usersFiles(lab), before);
  });

  labTest(`${host}: a file that does not parse is refused, and one that install made is removed`, async (lab) => {
    lab.write(hookFile, '{"hooks": [');
    const refused = await lab.rouse(["install", host]);
    assertEquals([refused.code, lab.read(hookFile)], [1, '{"hooks": [']);
    assertStringIncludes(refused.stderr, `${hookFile}:1:`);

    lab.remove(hookFile.split("/")[0]);
    await lab.install(host);
    assert(lab.exists(hookFile));
    await lab.rouse(["uninstall", host]);
    assertEquals(topFolders(lab), [".rouse", "project"]);
  });
}

labTest("a plain install wires the hosts that are there, and Antigravity is not taken for Gemini CLI", async (lab) => {
  lab.write(".gemini/antigravity-cli/settings.json", "{}");
  lab.write(".hermes/config.yaml", "model: x\n");
  for (const _ of ["first", "again"]) {
    assertStringIncludes((await lab.rouse(["install"])).stdout, "Hosts: Hermes Agent, Antigravity\n");
  }
  assertEquals(topFolders(lab), [".gemini", ".hermes", ".rouse", "project"]);
  assert(!lab.exists(".gemini/settings.json"));
});

labTest("gemini-cli: a version that would lose its tool calls gets no BeforeModel entry", async (lab) => {
  const program = lab.write("npm/gemini-cli/bundle/gemini", "");
  Deno.chmodSync(program, 0o755);
  const install = async (version) => {
    lab.write("npm/gemini-cli/package.json", JSON.stringify({ name: "@google/gemini-cli", version }));
    const { stdout } = await lab.rouse(["install"], { env: { PATH: lab.path("npm/gemini-cli/bundle") } });
    return [stdout.includes("older than 0.42.0"), "BeforeModel" in lab.json(".gemini/settings.json").hooks];
  };
  assertEquals([await install("0.38.1"), await install("0.42.0-preview.1")], [[true, false], [false, true]]);
});

labTest("hermes: install follows HERMES_HOME, and tells of consent when a command line is new", async (lab) => {
  const install = async (...args) =>
    (await lab.rouse(["install", "hermes", ...args], { env: { HERMES_HOME: lab.path("profile") } })).stdout;
  assertStringIncludes(await install(), "approve Rouse's hooks (pre_llm_call, pre_tool_call, post_llm_call)");
  assertEquals(parse(lab.read("profile/config.yaml")).hooks.pre_llm_call, [
    { command: `${posixCommand([lab.binary])} hook hermes --part all`, timeout: 300 },
  ]);
  assert(!(await install("--project", lab.repository("second"))).includes("approve"));
});

labTest("cursor: uninstall keeps the version that hooks added since have come to need", async (lab) => {
  await lab.install("cursor");
  const file = lab.json(".cursor/hooks.json");
  lab.write(".cursor/hooks.json", JSON.stringify({ ...file, hooks: { ...file.hooks, stop: [{ command: "mine" }] } }));
  await lab.rouse(["uninstall", "cursor"]);
  assertEquals(lab.json(".cursor/hooks.json"), { version: 1, hooks: { stop: [{ command: "mine" }] } });
});
