// The hosts really run the commands here, so all are harmless and the rail knows them from the user's own entries.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { sha256 } from "../../src/platform/hash.ts";
import { BOTH_HOSTS } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";
import { compareOnCorpus } from "../support/resident.ts";
import { geminiTest } from "./support/gemini.ts";
import { realHostTest, RUNS_ALL } from "./support/hosts.ts";

const SERVER_FILES = { "claude-code": ".claude.json", "codex": ".codex/config.toml" };
const TOOLS = ["wake", "note", "handoff"];

const callOf = (name, tool, input) =>
  name === "codex" ? { tool, namespace: "mcp__rouse", input } : { tool: `mcp__rouse__${tool}`, input };

function promptWithTools(name, host, text) {
  if (name === "codex") return host.prompt(text);
  return host.run([host.program, "-p", text, "--allowedTools", TOOLS.map((tool) => `mcp__rouse__${tool}`).join()]);
}

async function installResident(lab, name) {
  lab.configure({ guard: { deny: ["touch denied*"], ask: ["touch asked*"] } });
  await lab.install(name, "--resident");
}

/** Puts a script of the test's in front of the server. It ends by running the real one, unless it exits first. */
function interpose(lab, name, script) {
  const wrapper = lab.write("wrapper", `#!/bin/sh\n${script}\nexec '${lab.binary}' "$@"\n`);
  Deno.chmodSync(wrapper, 0o755);
  lab.write(SERVER_FILES[name], lab.read(SERVER_FILES[name]).replace(lab.binary, wrapper));
}

const made = (lab, ...files) => files.filter((file) => lab.exists(`project/${file}`));

for (const name of BOTH_HOSTS) {
  realHostTest(
    `${name}: the model pins a note and gets it back with 36 KB of rules, through the server`,
    async ({ lab, model, hosts }) => {
      await lab.install(name, "--mcp");
      const rules = Array.from(
        { length: 620 },
        (_, n) => `- Rule ${n}: keep module ${n} free of any global state at all.\n`,
      ).join("");
      model.script(
        callOf(name, "note", { kind: "constraint", text: "The orders table stays as it is" }),
        callOf(name, "handoff", { text: "Next: run the migration." }),
        () => {
          lab.write("project/AGENTS.md", rules);
          return callOf(name, "wake", { reload: true });
        },
      );
      await promptWithTools(name, hosts[name], "Tidy the schema.");
      const { text } = model.turns.at(-1);
      assert(rules.length > 36_000 && text.includes(rules), text.slice(-2000));
      assertStringIncludes(text, `SHA-256: ${await sha256(new TextEncoder().encode(rules))}`);
      assertMatch(
        text,
        /constraint: The orders table stays as it is[^]*Handoff for this worktree.*\n> Next: run the migration/,
      );
      assertEquals(lab.errors(), "");
    },
  );

  realHostTest(
    `${name}: the upgrade skill answers to its name, and the directive is read beside the rules`,
    async ({ lab, model, hosts }) => {
      await lab.install(name, "--directives", "--only", "update");
      await hosts[name].prompt(name === "codex" ? "$upgrade" : "/upgrade");
      for (const text of ["sha256sum -c", "Reload after a compaction", "Keep commits small."]) {
        assertStringIncludes(model.turns[0].text, text);
      }
    },
  );

  realHostTest(`${name}: the resident rail stops, asks and passes`, async ({ lab, model, hosts }) => {
    await installResident(lab, name);
    model.script(...["denied", "asked", "free"].map((file) => hosts[name].shell(`touch ${file}`)));
    await hosts[name].prompt("Make three files.");
    assertEquals(made(lab, "denied", "asked", "free"), ["free"]);
    assertStringIncludes(model.turns.at(-1).text, "Rouse stopped this");
    assertEquals(lab.errors(), "");
  });

  realHostTest(`${name}: a command waits for a server that has not connected yet`, async ({ lab, model, hosts }) => {
    await installResident(lab, name);
    interpose(lab, name, `while [ ! -e '${lab.path("go")}' ]; do sleep 0.1; done; sleep 1`);
    model.script(() => {
      lab.write("go", "");
      return hosts[name].shell("touch denied");
    });
    await hosts[name].prompt("Make a file.");
    assertEquals(made(lab, "denied"), []);
    assertStringIncludes(model.turns.at(-1).text, "Rouse stopped this");
  });

  realHostTest(`${name}: when the server cannot start, commands run unchecked`, async ({ lab, model, hosts }) => {
    await installResident(lab, name);
    interpose(lab, name, "exit 1");
    model.script(hosts[name].shell("touch denied"));
    await hosts[name].prompt("Make a file.");
    assertEquals(made(lab, "denied"), ["denied"]);
  });

  const restarts = name === "claude-code";
  realHostTest(
    `${name}: a server that dies is ${restarts ? "" : "not "}started again`,
    async ({ lab, model, hosts }) => {
      await installResident(lab, name);
      interpose(lab, name, `echo $$ > '${lab.path("pid")}'`);
      model.script(hosts[name].shell("touch denied-before"), async () => {
        Deno.kill(Number(lab.read("pid")), "SIGKILL");
        await new Promise((done) => setTimeout(done, 1_000));
        return hosts[name].shell("touch denied-after");
      });
      await hosts[name].prompt("Make two files.");
      assertEquals(made(lab, "denied-before", "denied-after"), restarts ? [] : ["denied-after"]);
    },
  );

  // No host is involved, but at a process for each command it is too slow for the ordinary tests.
  if (RUNS_ALL) {
    labTest(`${name}: the whole corpus gets the command hook's answers`, (lab) => compareOnCorpus(lab, name, 1));
  }
}

realHostTest(
  "codex: the resident rail lets an asked command through after the user's next prompt",
  async ({ lab, model, codex }) => {
    await installResident(lab, "codex");
    await codex.trustHooks();
    await lab.install("codex");
    const server = await codex.appServer();
    const threadId = (await server.call("thread/start", { cwd: lab.project })).thread.id;
    const turn = async (text) => {
      model.script(codex.shell("touch asked"));
      await server.call("turn/start", { threadId, input: [{ type: "text", text }] });
      await server.until(({ method }) => method === "turn/completed");
      return made(lab, "asked");
    };
    assertEquals([await turn("Make the file."), await turn("Yes, go ahead.")], [[], ["asked"]]);
    await server.close();
  },
);

realHostTest("claude-code: under --resident a hold stops a mid-turn command", async ({ lab, model, claude }) => {
  await installResident(lab, "claude-code");
  model.script(
    () => {
      lab.remove("project/AGENTS.md");
      return { ...claude.shell("echo working"), fill: true };
    },
    claude.shell("touch held"),
    claude.create("AGENTS.md", "Repaired rule.\n"),
    claude.shell("touch free"),
  );
  await claude.prompt("Make two files.");
  assertEquals(made(lab, "held", "free"), ["free"]);
});

realHostTest(
  "codex: the server's entry is found and removed after Codex has rewritten the file",
  async ({ lab, codex }) => {
    await lab.install("codex", "--mcp");
    await codex.run([codex.program, "mcp", "add", "other", "--", "true"]);
    assertStringIncludes((await lab.install("codex")).stdout, "Nothing to change.");
    await lab.rouse(["uninstall"]);
    const { stdout } = await codex.run([codex.program, "mcp", "list", "--json"]);
    assertEquals(JSON.parse(stdout).map(({ name }) => name), ["other"]);
  },
);

geminiTest("the model reloads the rules through the server, and can open a skill", async (lab, gemini) => {
  await lab.install("gemini-cli", "--mcp");
  await gemini.prompt("Tidy the schema.", [() => {
    lab.write("project/AGENTS.md", "An edited rule.\n");
    return { tool: "mcp_rouse_wake", args: { reload: true } };
  }, { tool: "activate_skill", args: { name: "upgrade" } }]);
  assertMatch(gemini.requests.at(-1).text, /An edited rule[^]*SHA256SUMS/);
});
