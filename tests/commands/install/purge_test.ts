import { assert, assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { labTest } from "../../support/lab.ts";
import { secret } from "../../support/secrets.ts";
import { IMPORTER, threadAtStart, workOn } from "../../support/work.ts";

labTest("installs that run at once keep each other's projects", async (lab) => {
  const names = ["a", "b", "c", "d"];
  const runs = await Promise.all(
    names.map((name) => lab.repository(name)).map((root) => lab.rouse(["install", "codex", "--project", root])),
  );
  assertEquals(runs.map(({ code }) => code), [0, 0, 0, 0]);
  assertEquals(Object.keys(lab.json(".rouse/config.jsonc").projects).sort(), names);
  assert(!lab.exists(".rouse/install.lock"));
});

labTest("--purge waits for the last host, takes the backups, and a new install brings nothing back", async (lab) => {
  lab.write(".claude/settings.json", JSON.stringify({ env: { GITHUB_TOKEN: secret("github") } }));
  await lab.install();
  await workOn(lab, IMPORTER);
  const before = lab.files();
  const refused = await lab.rouse(["uninstall", "codex", "--purge"]);
  assertEquals([refused.code, lab.files()], [2, before]);
  assertHolds(refused.stderr, "Claude Code", "nothing was changed");

  const own = () => Object.values(lab.files(".rouse")).join("\n");
  assertHolds(own(), secret("github"), "importer");
  assertEquals((await lab.rouse(["uninstall", "--purge"])).code, 0);
  await lab.install("codex");
  assertLacks(await threadAtStart(lab) + own(), secret("github"), "importer");
});

for (
  const [host, variable] of Object.entries({
    "claude-code": "CLAUDE_CONFIG_DIR",
    "codex": "CODEX_HOME",
    "gemini-cli": "GEMINI_CLI_HOME",
    "hermes": "HERMES_HOME",
    "openclaw": "OPENCLAW_STATE_DIR",
  })
) {
  labTest(`uninstall finds ${host} under each value of ${variable}`, async (lab) => {
    const envs = [{ [variable]: lab.path("work") }, {}, { [variable]: lab.path("play") }];
    const outside = () => Object.keys(lab.files()).filter((path) => !path.startsWith(".rouse/")).sort();
    const before = outside();
    for (const env of envs) assertEquals((await lab.rouse(["install", host, "--mcp"], { env })).code, 0);
    assertEquals((await lab.rouse(["uninstall"], { env: envs[2] })).code, 0);
    assertEquals(outside(), before);
  });
}

labTest("doctor examines the folders in the receipt, and not a default one that was never wired", async (lab) => {
  await lab.rouse(["install", "claude-code"], { env: { CLAUDE_CONFIG_DIR: lab.path("work") } });
  lab.write("work/settings.json", JSON.stringify({ ...lab.json("work/settings.json"), disableAllHooks: true }));
  const { hosts } = JSON.parse((await lab.rouse(["doctor", "--json"])).stdout);
  assertEquals(hosts.map(({ title }) => title), ["Claude Code (~/work/settings.json)"]);
  assertHolds(JSON.stringify(hosts[0].findings), "disableAllHooks");
});

labTest("a dotfiles repository that holds the home is offered neither state nor backups", async (lab) => {
  const dotfiles = lab.repository("dotfiles");
  Deno.mkdirSync(lab.path("dotfiles/rouse"));
  Deno.symlinkSync(lab.path("dotfiles/rouse"), lab.path(".rouse"));
  lab.write(".codex/hooks.json", "{}");
  await lab.install("codex");
  await workOn(lab, IMPORTER, { host: "codex" });
  assertHolds(Object.keys(lab.files("dotfiles/rouse")).join(), "backups/", "state/threads/");
  assertEquals(lab.git(dotfiles, "status", "--porcelain", "-uall").match(/[^/]+$/gm), [
    ".gitignore",
    "config.jsonc",
    "install.json",
  ]);
});
