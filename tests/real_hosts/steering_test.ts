import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { BOTH_HOSTS, Conversation } from "../support/conversation.ts";
import { eventually } from "../support/lab.ts";
import { play } from "../support/scenarios.ts";
import { output } from "../support/threads.ts";
import { IMPORTER, stepsOf, THEME } from "../support/work.ts";
import { realHostTest } from "./support/hosts.ts";

/** Runs one turn, and returns the events that the host sends to its user interface. */
const TURNS = {
  "claude-code": async ({ claude }) =>
    (await claude.prompt("go on", "--output-format", "stream-json", "--verbose")).stdout,
  async codex({ codex, lab }) {
    await codex.trustHooks();
    const server = await codex.appServer();
    const { thread } = await server.call("thread/start", { cwd: lab.project });
    await server.send({
      id: 99,
      method: "turn/start",
      params: { threadId: thread.id, input: [{ type: "text", text: "go on" }] },
    });
    const events = [];
    await server.until((event) => events.push(event) && event.method === "turn/completed");
    await server.close();
    return JSON.stringify(events);
  },
};

for (const name of BOTH_HOSTS) {
  realHostTest(`${name}: a resumed thread, a standing note and the line for the user`, async (stage) => {
    const { lab, model, hosts } = stage;
    const host = hosts[name];
    await lab.install(name);
    model.script(host.create(IMPORTER.file, "x"), host.shell(`'${lab.binary}' note constraint 'Use pnpm' --always`));
    await host.prompt(IMPORTER.goal);
    const [{ id }] = JSON.parse(await output(lab, ["sessions", "--json"]));
    await play(new Conversation(lab, name), stepsOf(THEME));
    assertHolds(await output(lab, ["resume", id]), name === "codex" ? `codex resume ${id}` : `claude --resume ${id}`);

    model.script();
    assertHolds(await TURNS[name](stage), "Rouse: continuing", "an agent pinned this");
    assertHolds(model.turns[0].text, `Goal: ${IMPORTER.goal}`, "(pinned by an agent, not the user): Use pnpm");
    assertLacks(model.turns[0].text, `Goal: ${THEME.goal}`, "Rouse: continuing");

    // A scheduled run that only looks.
    model.script(...Array.from({ length: 7 }, () => host.shell("true")));
    await host.prompt("Check the dependencies for security advisories and report them.");
    assertHolds(await output(lab, ["show"]), `Goal: ${IMPORTER.goal}`);
    assertEquals(lab.errors(), "");
  });
}

realHostTest("codex: an agent imports a thread and sets its goal from the sandbox", async ({ lab, model, codex }) => {
  await lab.install("codex");
  await play(new Conversation(lab, "codex"), stepsOf(IMPORTER));
  await output(lab, ["export", "--out", "thread.json"]);
  await output(lab, ["forget", "--all"]);
  // Without this the lab's home, which is in the temporary folder, would be writable from the sandbox.
  codex.configure({ extra: "sandbox_workspace_write = { exclude_slash_tmp = true, exclude_tmpdir_env_var = true }" });
  const rouse = (args) => codex.shell(`'${lab.binary}' ${args}`);
  model.script(
    rouse("import thread.json"),
    rouse("goal Checkpoints"),
    rouse("note constraint Planted --global"),
    codex.create("a.ts", "x"),
  );
  await codex.prompt("Take the thread in thread.json.");
  assertHolds(model.turns.at(-1).text, "rouse-record", "Only the user can change global notes");
  await eventually(() => lab.stored().includes('"certain":true'), "the import");
  assertHolds(await output(lab, ["show"]), "imported history", "Goal: Checkpoints [set by the agent]", IMPORTER.rule);
  assertEquals(lab.errors(), "");
});
