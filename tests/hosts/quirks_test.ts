// Behaviour of real hosts that their manuals do not mention.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { zstdCompressSync } from "node:zlib";
import { splitCommand, typedCommand, unquotedCommand } from "../../src/platform/quote.ts";
import { CursorAgent } from "../support/agents/cursor.ts";
import { Conversation } from "../support/conversation.ts";
import { fixture, labTest } from "../support/lab.ts";

const GOAL = "Move the invoice numbering to a database sequence.";
// Data for the rail to judge. Nothing runs it.
const RUINOUS = "rm -rf ~";

labTest("cursor: no answer is over 10,000 characters, and the rest follows with tool results", async (lab) => {
  const rules = Array.from({ length: 600 }, (_, n) => `Rule ${n}: keep every line of this file.\n`);
  lab.write("project/AGENTS.md", rules.join(""));
  await lab.install("cursor");
  const agent = new CursorAgent(lab);
  await agent.turn(GOAL);
  await agent.compact();
  for (let calls = 0; calls < 4; calls++) await agent.ran("ls", "");
  assertStringIncludes(agent.heard[0], GOAL);
  assertEquals(agent.heard.filter((text) => text.length > 10_000), []);
  assertEquals(rules.filter((rule) => !agent.heard.join("\n").includes(rule)), []);
  const { code, stdout } = await lab.rouse(["doctor"]);
  assertEquals([code, stdout.includes("in pages after a compaction")], [0, true], stdout);
});

labTest("with no arguments a payload is a hook call, behind any number of byte-order marks", async (lab) => {
  const answer = async (args, command, marks = 0) => {
    const payload = new CursorAgent(lab).payload("beforeShellExecution", { command, cwd: lab.project });
    return JSON.parse((await lab.rouse(args, { stdin: "\ufeff".repeat(marks) + JSON.stringify(payload) })).stdout);
  };
  for (const marks of [0, 2, 5]) assertEquals((await answer([], RUINOUS, marks)).permission, "deny");
  // Neither silence, which some builds take for a refusal, nor "allow".
  assertEquals([await answer([], "ls"), await answer(["hook", "claude-code"], "ls")], [{}, {}]);
  assertEquals((await lab.rouse([], { stdin: '{"cut": ' })).stdout, "");
  assertStringIncludes((await lab.rouse([])).stdout, "rouse install");
});

labTest("codex: a packed rollout is listed and read, also as the base of a fork", async (lab) => {
  await lab.install("codex");
  const talk = new Conversation(lab, "codex");
  talk.hooked = false;
  await talk.start();
  await talk.user(GOAL);
  await talk.say("The sequence is in place.");
  const fork = await talk.fork();
  await fork.user("Now add an index.");
  const packed = lab.write(`${talk.transcript}.zst`, zstdCompressSync(lab.read(talk.transcript)));
  lab.remove(talk.transcript);

  const sessions = JSON.parse((await lab.rouse(["sessions", "--json"])).stdout);
  assertEquals(sessions.map(({ id }) => id).sort(), [talk.id, fork.id].sort());
  for (const session of [talk.id, fork.id, packed]) {
    assertStringIncludes((await lab.rouse(["reentry", "--session", session])).stdout, "The sequence is in place.");
  }
  const damaged = await lab.rouse(["reentry", "--session", lab.write("other.jsonl.zst", "Not packed at all.")]);
  assert(damaged.code > 0 && damaged.stderr.includes("not a zstd file"), damaged.stderr);
});

labTest("hermes: install follows the active profile", async (lab) => {
  lab.write(".hermes/active_profile", "work\n");
  lab.write(".hermes/profiles/work/config.yaml", "model: x\n");
  await lab.install("hermes");
  assertStringIncludes(lab.read(".hermes/profiles/work/config.yaml"), "hook hermes");
  assert(!lab.exists(".hermes/config.yaml"));
  lab.write(".hermes/active_profile", "default\n");
  await lab.rouse(["uninstall"]);
  assertEquals(lab.read(".hermes/profiles/work/config.yaml"), "model: x\n");
});

labTest("a waking phrase before a request loads what it names, and the request is the goal", async (lab) => {
  await lab.install("cursor");
  lab.write(".rouse/context.json", JSON.stringify({ workspace_root: lab.path("notes"), companies_dir: "companies" }));
  lab.write("notes/companies/acme.md", "Acme pays in March.\n");
  const agent = new CursorAgent(lab);
  const told = await agent.turn("waky waky, let's pick up the acme invoices");
  for (const part of ["Acme pays in March.", "Go on with what they ask"]) assertStringIncludes(told, part);
  assert(!told.includes("no file for"));
  assertStringIncludes((await lab.rouse(["sessions"])).stdout, "pick up the acme invoices");
});

labTest("windsurf: Cascade is refused by exit code, and its turns are kept", async (lab) => {
  await lab.install("windsurf");
  const fire = (agent_action_name, tool_info) => {
    const [{ command }] = lab.json(".codeium/windsurf/hooks.json").hooks[agent_action_name];
    const stdin = JSON.stringify({ agent_action_name, trajectory_id: "t-1", tool_info });
    return lab.rouse(splitCommand(command).slice(1), { stdin });
  };
  const refused = await fire("pre_run_command", { command_line: RUINOUS, cwd: lab.project });
  assertEquals([refused.code, refused.stdout, refused.stderr.startsWith("Rouse stopped this")], [2, "", true]);
  assertEquals(await fire("pre_run_command", { command_line: "ls" }), { code: 0, stdout: "", stderr: "" });

  await fire("pre_user_prompt", { user_prompt: GOAL });
  await fire("post_cascade_response", {
    response: "### Planner Response\n\nLooking.\n\n### Planner Response\n\nIt is done.",
  });
  const { stdout } = await lab.rouse(["reentry"]);
  for (const part of [GOAL, "Last reply: It is done."]) assertStringIncludes(stdout, part);
});

labTest("windsurf: Devin is not taken for Claude Code when it runs those entries", async (lab) => {
  await lab.install("claude-code");
  lab.write(".rouse/soul/core.md", "Speak plainly.\n");
  const stdin = JSON.stringify({ hook_event_name: "SessionStart", source: "startup", session_id: "quiet-harbour" });
  const answer = async (env) => (await lab.rouse(["hook", "claude-code"], { stdin, env })).stdout;
  assertEquals(await answer({ DEVIN_PROJECT_DIR: lab.project }), "");
  assertStringIncludes(await answer({}), "Speak plainly.");
});

labTest("cline: the command line's first prompt is taken from its manifest, once", async (lab) => {
  await lab.install("cline");
  const fire = (name) => {
    const stdin = Deno.readTextFileSync(fixture("hosts", "cline", `${name}.json`)).replaceAll("/home/user", lab.home);
    return lab.rouse(["hook", "cline"], { stdin: stdin.replace(/(?<="rootSessionId": ")[^"]+/, "s1") });
  };
  lab.write(".cline/data/sessions/s1/s1.json", JSON.stringify({ prompt: GOAL }));
  for (const name of ["TaskStart", "UserPromptSubmit", "PostToolUse.editor"]) await fire(name);
  lab.write(".cline/data/sessions/s1/s1.messages.json", JSON.stringify({ messages: [{ role: "assistant" }] }));
  for (const name of ["TaskStart", "TaskComplete"]) await fire(name);
  const [{ goal, turns }] = JSON.parse((await lab.rouse(["sessions", "--json"])).stdout);
  assertEquals([goal, turns], [GOAL, 1]);
});

labTest("cline: a script of the user's is left alone, and Rouse's go where the extension looks", async (lab) => {
  lab.write("Documents/Cline/Hooks/PreToolUse", "#!/bin/sh\nmine\n");
  assertStringIncludes((await lab.install("cline")).stdout, "PreToolUse is yours");
  assert(lab.exists("Documents/Cline/Hooks/PostToolUse") && lab.exists(".cline/hooks/PreToolUse"));
  await lab.rouse(["uninstall"]);
  assertEquals([lab.files("Documents"), lab.exists(".cline")], [
    { "Cline/Hooks/PreToolUse": "#!/bin/sh\nmine\n" },
    false,
  ]);
});

Deno.test("a Windows path is written so that every shell reads it, unless it needs quotes", () => {
  assertEquals(unquotedCommand(["C:\\Users\\José\\rouse.exe", "note"]), "C:/Users/José/rouse.exe note");
  for (const word of ["C:\\Program Files\\rouse.exe", "rules=2,thread=1", "%TEMP%", "a&b", "\\\\server\\x"]) {
    assertEquals(unquotedCommand([word]), undefined);
  }
});

Deno.test("a Windows path that needs quotes is written for both PowerShell and Git Bash", () => {
  const words = ["C:\\Users\\First Last\\rouse.exe", "note", "--home", "D:\\O'Brien (x86)", "rules=2,thread=1"];
  const line = typedCommand(words, true);
  assertEquals(line, `C:/'Users/First Last/rouse.exe' note --home D:/"O'Brien (x86)" 'rules=2,thread=1'`);
  assertEquals(splitCommand(line), words.map((word) => word.replaceAll("\\", "/")));
  // No one form of these is text to both.
  assertEquals(typedCommand(["C:\\it's $x\\rouse.exe"], true), "& 'C:\\it''s $x\\rouse.exe'");
  assertEquals(typedCommand(["my rouse", "note"], true), "& 'my rouse' note");
});
