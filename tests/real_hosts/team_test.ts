import { assert, assertEquals } from "@std/assert";
import { dirname } from "../../src/platform/path.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { BOTH_HOSTS, HOOK_FILES } from "../support/conversation.ts";
import { realHostTest } from "./support/hosts.ts";

const GOAL = "Move the invoice numbering to a database sequence, so that two workers never share a number.";
const count = (text, part) => text.split(part).length - 1;

/** A monorepo with committed entries, on a colleague's machine where `install` has never run. */
async function cloneTeamRepository(lab, codex) {
  lab.write("project/AGENTS.md", "Root rule.\n@docs/style.md\n");
  lab.write("project/docs/style.md", "Style rule: tabs.\n");
  lab.write("project/packages/web/AGENTS.md", "Web rule.\n");
  lab.write("project/packages/api/AGENTS.md", "API rule.\n");
  await lab.install("--team");
  lab.remove(".rouse");
  codex.configure({ extra: `[projects."${lab.project}"]\ntrust_level = "trusted"` });
}

/** Both hosts, as a conversation of several prompts in one process. */
async function converse(name, host, lab) {
  if (name === "claude-code") return host.session();
  await host.trustHooks();
  const server = await host.appServer();
  const threadId = (await server.call("thread/start", { cwd: lab.project })).thread.id;
  const prompt = async (text) => {
    await server.call("turn/start", { threadId, input: [{ type: "text", text }] });
    await server.until(({ method }) => method === "turn/completed");
  };
  return { ...server, prompt };
}

for (const name of BOTH_HOSTS) {
  realHostTest(`${name}: committed entries bring imported, nested and changed rules`, async ({ lab, model, hosts }) => {
    const host = hosts[name];
    await cloneTeamRepository(lab, hosts.codex);
    host.env.PATH = `${dirname(lab.binary)}:${host.env.PATH}`;
    const session = await converse(name, host, lab);
    model.script(host.create("packages/web/invoice.ts", "export {};"), { ...host.shell("echo working"), fill: true });
    await session.prompt(GOAL);
    assertEquals(count(model.turns[0].text, "Style rule: tabs."), 1);
    const { text } = model.afterCompaction;
    assertHolds(text, "Project rules, imported by AGENTS.md", "Rules for packages/web/", "Web rule.", GOAL);
    assertLacks(text, "API rule.");

    lab.write("project/docs/style.md", "Style rule: spaces.\n");
    lab.write("project/packages/web/AGENTS.md", "Web rule, revised.\n");
    model.script();
    await session.prompt("go on");
    await session.prompt("and on");
    await session.close();
    const changes = ["Style rule: spaces.", "Web rule, revised."];
    assertEquals(model.turns.map(({ text }) => changes.map((part) => count(text, part))), [[1, 1], [1, 1]]);
    assertEquals([lab.errors(), lab.exists(".rouse/config.jsonc")], ["", false]);
  });

  realHostTest(`${name}: committed entries are silent without the executable`, async ({ lab, model, hosts }) => {
    await cloneTeamRepository(lab, hosts.codex);
    model.script({ ...hosts[name].shell("echo working"), fill: true });
    const flags = name === "codex" ? [] : ["--output-format", "stream-json", "--verbose", "--include-hook-events"];
    const { stdout, stderr } = await hosts[name].prompt(GOAL, ...flags);
    assert(/hook: SessionStart Completed|"hook_event":"SessionStart"[^\n]*"outcome":"success"/.test(stdout + stderr));
    assertLacks(stdout + stderr, "not found", "Failed", '"outcome":"error"');
    assertLacks(model.afterCompaction.text, "[Rouse");
    assert(!lab.exists(".rouse"));
  });

  realHostTest(`${name}: committed, installed and hand-written entries speak once`, async ({ lab, model, hosts }) => {
    const host = hosts[name];
    await cloneTeamRepository(lab, hosts.codex);
    host.env.PATH = `${dirname(lab.binary)}:${host.env.PATH}`;
    await lab.install(name);
    const settings = lab.json(HOOK_FILES[name]);
    settings.hooks.SessionStart.push({ hooks: [{ type: "command", command: "rouse hook --project ." }] });
    lab.write(HOOK_FILES[name], JSON.stringify(settings));
    model.script({ ...host.shell("echo working"), fill: true });
    await host.prompt(GOAL);
    const { text } = model.afterCompaction;
    assertEquals([`Source: ${lab.project}/AGENTS.md`, "To pin a fact"].map((part) => count(text, part)), [1, 1]);
  });
}

realHostTest(
  "claude-code: the rules arrive at the start though another file hides them",
  async ({ lab, model, claude }) => {
    await lab.install("claude-code");
    for (const hiding of [undefined, "project/CLAUDE.local.md", "CLAUDE.md"]) {
      if (hiding) lab.write(hiding, "Be brief.\n");
      model.script();
      await claude.prompt("hello");
      assertEquals(count(model.turns[0].text, "Keep commits small."), 1, hiding);
      if (hiding) lab.remove(hiding);
    }
  },
);
