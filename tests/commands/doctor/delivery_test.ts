import { assert, assertEquals, assertMatch } from "@std/assert";
import { leaksOf } from "../../../src/commands/doctor/confinement.ts";
import { HOSTS } from "../../../src/hosts/table.ts";
import { join } from "../../../src/platform/path.ts";
import { posixCommand } from "../../../src/platform/quote.ts";
import { ClaudeCodeAgent } from "../../support/agents/lifecycle.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { eventually, labTest } from "../../support/lab.ts";
import { secret } from "../../support/secrets.ts";
import { IMPORTER, workOn } from "../../support/work.ts";
import { commandGroup, doctor, editJson, HOOKED, temporaryFolder, trustCodex, wire } from "./support.ts";

const ALL_WELL = "rules ok, thread ok, rail ok";
const longRules = (lines) => Array.from({ length: lines }, (_, n) => `Rule ${n}: keep <é> & 🌅 whole.\n`).join("");

labTest("with nothing installed the doctor says how to install, and creates nothing", async (lab) => {
  assertHolds((await doctor(lab)).faults, "not installed", "rouse install");
  assertEquals(lab.exists(".rouse"), false);
});

labTest("every host passes when healthy, and fails once the binary has moved", async (lab) => {
  lab.write(".rouse/soul/core.md", "Speak plainly.\n");
  const link = lab.path("my tools/rouse");
  Deno.mkdirSync(lab.path("my tools"));
  Deno.symlinkSync(lab.binary, link);
  lab.env.PATH = `${lab.path("my tools")}:${lab.env.PATH}`;
  await wire(lab, ...HOOKED);

  const well = await doctor(lab, ["--verbose"]);
  assertEquals([well.faults, well.warnings, well.confined], ["", "", true]);
  for (const [index, { name, checks, start }] of well.hosts.entries()) {
    assert(checks.every(({ result, milliseconds }) => result === "skipped" || milliseconds > 0), name);
    assertHolds(well.results[index], name === "cline" ? "rules skipped, thread skipped, rail ok" : ALL_WELL);
    assertHolds(start.sections.find(({ title }) => title === "Soul core").text, "Speak plainly.");
  }
  assertEquals(well.hosts.length, HOSTS.length);

  lab.remove(link);
  for (const { name, checks, findings } of (await doctor(lab)).hosts) {
    assertEquals([...new Set(checks.map(({ result }) => result))].filter((it) => it !== "skipped"), ["failed"], name);
    assertEquals(findings.length, 1);
    assertHolds(`${findings[0].message} ${findings[0].cure}`, link, "is missing", `rouse install ${name}`);
  }
});

labTest("the doctor shows a real start, but changes nothing and runs nothing of the user's", async (lab) => {
  let requests = 0;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response(`${++requests}`));
  await wire(lab, "claude-code");
  const agent = new ClaudeCodeAgent(lab);
  await agent.turn("Move the invoice numbering to a database sequence.", { work: () => agent.edited("numbers.sql") });
  await lab.rouse(["handoff", "Next: run the migration."]);
  const touch = (name) => ["touch", lab.path(`ran-${name}`)];
  const check = { name: "gate", command: "touch", args: [lab.path("ran-check")], required: true };
  lab.write(".codialectic/hooks/session_start.json", JSON.stringify({ hooks: [check] }));
  lab.write(".assistant/soul/core.md", "Speak plainly.\n");
  lab.configure({
    wake: { onStart: true },
    heartbeat: { command: touch("heartbeat") },
    drift: { command: touch("drift") },
    update: { url: `http://127.0.0.1:${server.addr.port}/VERSION` },
  });
  const rouse = posixCommand([lab.binary, "hook"]);
  editJson(lab, ".claude/settings.json", ({ hooks }) =>
    hooks.SessionStart.push(
      commandGroup(posixCommand(touch("hook"))),
      commandGroup(`${rouse}; ${posixCommand(touch("chain"))}`),
      commandGroup(`${rouse} --project "$(${posixCommand(touch("substitution"))})"`),
    ));
  const planted = lab.write("project/rouse", `#!/bin/sh\n${posixCommand(touch("repository"))}\n`);
  Deno.chmodSync(planted, 0o755);
  const hooks = { SessionStart: [commandGroup(`${planted} hook claude-code --part all`)] };
  lab.write("project/.claude/settings.json", JSON.stringify({ hooks }));

  const before = lab.files();
  const { faults, warnings, hosts: [{ start }] } = await doctor(lab, ["--verbose"]);
  await server.shutdown();
  assertEquals([faults, requests, lab.files()], ["", 0, before]);
  assertLacks([...Deno.readDirSync(temporaryFolder(lab))].map(({ name }) => name).join(), "rouse-doctor");
  assertHolds(warnings, "does more than start Rouse", "a repository may not choose the program", "only costs time");
  const told = start.sections.map(({ text }) => text).join("\n");
  assertHolds(told, "invoice numbering", "Next: run the migration.", "Speak plainly.");
  assertLacks(told, "rouse-doctor");
  assert(start.sections.length > 0 && start.sections.every(({ characters, text }) => characters === text.length));
});

labTest("a healthy report is short, in a home of any name", async (lab) => {
  const env = { ROUSE_HOME: lab.path("other home"), TMPDIR: temporaryFolder(lab) };
  lab.write("other home/now.md", "Ship the export.\n");
  await lab.rouse(["install", "codex"], { env });
  await trustCodex(lab);
  const before = lab.files();
  const { code, stdout } = await lab.rouse(["doctor"], { env });
  assertEquals([code, lab.files()], [0, before]);
  assertMatch(stdout, /rules +ok +\d+ ms[^]*now\.md\) +\d+\n[^]*Confinement is in force[^]*All is well\.\n$/);
  assert(stdout.split("\n").length < 20);
  assertHolds((await lab.rouse(["doctor", "--verbose"], { env })).stdout, "│ Ship the export.");
  assertHolds((await doctor(lab)).warnings, `rouse doctor --home ${env.ROUSE_HOME}`);
});

labTest(
  "rules that have outgrown a host's cap are a fault where no pages follow, until an install makes room",
  async (lab) => {
    await wire(lab, "claude-code", "codex", "hermes");
    lab.write("project/AGENTS.md", longRules(1_600));
    editJson(lab, ".codex/hooks.json", ({ hooks }) => delete hooks.SessionStart[0].hooks[0].additionalContextLimit);
    await trustCodex(lab);
    const cut = await doctor(lab, [], { cwd: lab.home });
    assertEquals(cut.results, [ALL_WELL, ...Array(2).fill("rules failed, thread ok, rail ok")]);
    assertHolds(cut.faults, "AGENTS.md does not arrive whole", "10000 characters", "10000 bytes", "shorten the file");

    await wire(lab, "claude-code", "codex");
    assertEquals((await doctor(lab, ["claude-code", "codex"])).results, [ALL_WELL, ALL_WELL]);
  },
);

labTest("a lost entry or a wrong matcher fails just the check that needs it", async (lab) => {
  lab.write("project/AGENTS.md", longRules(300));
  await wire(lab, "claude-code");
  editJson(lab, ".claude/settings.json", ({ hooks }) => {
    const start = hooks.SessionStart.at(-1);
    start.hooks = start.hooks.filter(({ command }) => !command.includes("--part thread"));
    hooks.PreToolUse[0].matcher = "bash";
  });
  const { results, faults } = await doctor(lab);
  assertEquals(results, ["rules ok, thread failed, rail failed"]);
  assertHolds(faults, "thread does not come back", "rail does not answer");

  lab.write(".claude/settings.json", "{}");
  assertHolds((await doctor(lab)).faults, "its entries are gone");
});

labTest("an entry written by hand is run as written, and need not do everything", async (lab) => {
  Deno.symlinkSync(lab.binary, lab.path("rouse"));
  const write = (folder) => {
    const group = commandGroup(`"$HOME/rouse" hook --project ~/${folder}`, "compact");
    lab.write(".claude/settings.json", JSON.stringify({ hooks: { SessionStart: [group] } }));
  };
  write("project");
  const { results, faults, hosts } = await doctor(lab, [], { cwd: lab.home });
  assertEquals([results, faults], [["rules ok, thread ok, rail skipped"], ""]);
  assertHolds(hosts[0].checks[0].detail, "~/project/AGENTS.md");
  assertEquals(lab.exists(".rouse"), false);

  write("gone");
  assertHolds((await doctor(lab)).faults, `--project ${lab.path("gone")} is not there`);
});

labTest("a resident rail is tried through the registered server", async (lab) => {
  await wire(lab, "claude-code", "--resident", "--only", "guard");
  assertEquals((await doctor(lab)).results, ["rules skipped, thread skipped, rail ok, server ok"]);
  lab.write(".claude.json", "{}");
  assertHolds((await doctor(lab)).faults, "MCP server that is not registered");
});

labTest("confinement is observed: a process that gave up nothing is found out", async (lab) => {
  const leaks = await leaksOf(join(lab.root, "unused"));
  assertEquals(leaks, ["read other files", "write other files", "start programs", "use the network"]);
});

labTest("a report holds nothing that was said or written unless it is verbose, and then no secret", async (lab) => {
  await wire(lab, "codex");
  await workOn(lab, IMPORTER, { host: "codex" });
  lab.write(".rouse/now.md", `Seeing the cardiologist. ${secret("github")}`);
  assertLacks((await lab.rouse(["doctor", "--json"])).stdout, "cardiologist", "importer");
  const { stdout } = await lab.rouse(["doctor", "--json", "--verbose"]);
  assertHolds(stdout, "cardiologist", "importer");
  assertLacks(stdout, secret("github"));
});

labTest("an interrupted doctor leaves no copy, and forget takes that of a killed one", async (lab) => {
  await wire(lab, "codex");
  await workOn(lab, IMPORTER, { host: "codex" });
  const copies = () =>
    Object.values({ ...lab.files(".rouse/state/scratch"), ...lab.files(temporaryFolder(lab)) }).join();
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    const env = { ...lab.env, TMPDIR: temporaryFolder(lab) };
    const options = { args: ["doctor"], cwd: lab.project, env, clearEnv: true, stdout: "piped", stderr: "null" };
    const child = new Deno.Command(lab.binary, options).spawn();
    await eventually(() => copies().includes("importer"), "the copy");
    child.kill(signal);
    await child.output();
    assertEquals(copies().includes("importer"), signal === "SIGKILL");
  }
  await lab.rouse(["forget"]);
  assertLacks(copies(), "importer");
});
