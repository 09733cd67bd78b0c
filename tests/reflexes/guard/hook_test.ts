// The rail in the compiled binary. Commands travel as payloads and are never run.
import { assert, assertEquals, assertNotMatch, assertStringIncludes } from "@std/assert";
import { Conversation } from "../../support/conversation.ts";
import { BINARY, hookTest, labTest } from "../../support/lab.ts";
import { secret } from "../../support/secrets.ts";

async function talkOn(lab, host, cwd) {
  await lab.install(host);
  return new Conversation(lab, host, cwd);
}

const logged = (lab) => lab.read(".rouse/state/logs/guard.jsonl").trim().split("\n").map((line) => JSON.parse(line));

hookTest("the rail denies, asks or prints nothing, and logs what it stops without the secret", async (lab) => {
  const talk = await talkOn(lab, "claude-code");
  assertEquals((await talk.beforeShell("rm -rf build")).outputs, []);
  const denied = await talk.beforeShell(`echo ${secret("github")} > notes.txt`);
  assertEquals(denied.verdict, "deny");
  assertStringIncludes(denied.reason, "rule secret-to-file");
  assertEquals((await talk.beforeShell("git reset --hard")).verdict, "ask");

  assertEquals(logged(lab).map(({ verdict, rule, command, repository }) => [verdict, rule, command, repository]), [
    ["deny", "secret-to-file", "echo [redacted] > notes.txt", lab.project],
    ["ask", "discard-changes", "git reset --hard", lab.project],
  ]);
  assert(!(lab.stored() + denied.reason).includes(secret("github")));
  assertEquals(lab.errors(), "");
});

hookTest("outside every project the rail knows the repository and its branch, and logs no command", async (lab) => {
  const talk = await talkOn(lab, "claude-code", lab.repository("other", "main"));
  assertEquals((await talk.beforeShell("git push -f")).verdict, "deny");
  assertEquals((await talk.beforeShell("rm -rf dist")).outputs, []);
  assertNotMatch(lab.stored(), /git push/);
});

labTest("a submodule, or a clone in the project, is judged by its own branch", async (lab) => {
  lab.git(
    lab.project,
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    lab.repository("library", "main"),
    "vendor/lib",
  );
  lab.repository("project/tools", "main");
  const talk = await talkOn(lab, "claude-code");
  const verdict = async (command, fields) => (await talk.beforeShell(command, fields)).verdict;
  assertEquals(await verdict("git push --force-with-lease"), undefined);
  assertEquals(await verdict("git push -f", { cwd: lab.path("project/vendor/lib") }), "deny");
  assertEquals(await verdict("cd vendor/lib && git push -f"), "deny");
  assertEquals(await verdict("git -C tools push -f"), "deny");
});

labTest("what is on disk settles whether a word is a branch, and whether a .env file would be lost", async (lab) => {
  const talk = await talkOn(lab, "claude-code");
  const verdicts = async () => {
    const lines = [
      "git checkout manual",
      "git checkout tax.py",
      "cp .env.example .env",
      "[ -f .env ] || cp .env.example .env",
    ];
    return (await Promise.all(lines.map((line) => talk.beforeShell(line)))).map(({ verdict = "pass" }) => verdict);
  };
  assertEquals(await verdicts(), ["pass", "ask", "pass", "pass"]);
  lab.write("project/manual/index", "");
  lab.write("project/.env", "");
  lab.git(lab.project, "branch", "tax.py");
  assertEquals(await verdicts(), ["ask", "pass", "ask", "pass"]);
  lab.git(lab.project, "pack-refs", "--all");
  assertEquals(await verdicts(), ["ask", "pass", "ask", "pass"]);
});

labTest("a command of an older Codex is judged in the folder that only the transcript names", async (lab) => {
  const talk = await talkOn(lab, "codex");
  const workdir = lab.path("notes");
  const calls = [
    { type: "function_call", arguments: JSON.stringify({ cmd: "rm -rf drafts", workdir }) },
    { type: "custom_tool_call", input: `await tools.exec_command({ cmd: "rm -rf drafts", workdir: "${workdir}" })` },
    { type: "function_call", arguments: JSON.stringify({ cmd: "rm -rf drafts" }) },
  ];
  const verdicts = [];
  for (const call of calls) {
    const records = [{ cli_version: "0.149.1" }, calls[0], call].map((payload) => JSON.stringify({ payload }));
    lab.write("rollout.jsonl", records.join("\n"));
    verdicts.push((await talk.beforeShell("rm -rf drafts", { transcript_path: lab.path("rollout.jsonl") })).verdict);
  }
  assertEquals(verdicts, ["deny", "deny", undefined]);
});

labTest("the PowerShell tool is read as PowerShell", async (lab) => {
  const talk = await talkOn(lab, "claude-code");
  const command = "$target = $HOME; rm $target -r";
  assertEquals((await talk.beforeShell(command, { tool_name: "PowerShell" })).verdict, "deny");
});

labTest(
  "where a host cannot ask, the command passes once, in that folder, after the next human prompt",
  async (lab) => {
    const talk = await talkOn(lab, "codex");
    const verdict = async (command, fields) => (await talk.beforeShell(command, fields)).verdict ?? "pass";
    assertStringIncludes((await talk.beforeShell("git reset --hard")).reason, "ask the user");
    assertEquals(await verdict("rm -rf ~"), "deny");
    await talk.user("<subagent_notification>done</subagent_notification>");
    assertEquals(await verdict("git reset --hard"), "deny");

    await talk.user("Yes.");
    assertEquals(await verdict("rm -rf ~"), "deny");
    assertEquals(await verdict("git reset --hard HEAD~9"), "deny");
    assertEquals(await verdict("git reset --hard", { cwd: lab.repository("other") }), "deny");
    assertEquals((await new Conversation(lab, "codex").beforeShell("git reset --hard")).verdict, "deny");
    assertEquals(await verdict("git reset --hard"), "pass");
    assertEquals(await verdict("git reset --hard"), "deny");
    assertEquals(logged(lab).filter((line) => line.verdict === "passed once").length, 1);
  },
);

labTest(
  "a prompt that does not agree leaves the command refused, and the word in the refusal frees it",
  async (lab) => {
    const talk = await talkOn(lab, "codex");
    await talk.beforeShell("git reset --hard HEAD~3");
    await talk.user("No! Do not run that");
    const { verdict, reason } = await talk.beforeShell("git reset --hard HEAD~3");
    assertEquals(verdict, "deny");
    await talk.user(/the word "(\w+)"/.exec(reason)[1]);
    assertEquals((await talk.beforeShell("git reset --hard HEAD~3")).outputs, []);
  },
);

labTest("a mistake in the config is told at the next call, once, and the deny list holds", async (lab) => {
  lab.configure({ guard: { deny: ["npm publish"] } });
  const talk = await talkOn(lab, "claude-code");
  lab.write(".rouse/config.jsonc", "");
  assertStringIncludes((await talk.beforeShell("ls")).outputs[0].systemMessage, "config.jsonc is empty");
  assertEquals((await talk.beforeShell("ls")).outputs, []);
  assertEquals((await talk.beforeShell("npm publish")).verdict, "deny");
});

labTest("a limit on file size costs the log line, not the verdict or the exit code", async (lab) => {
  await lab.install("codex");
  for (const command of ["rm -rf ~", "git reset --hard"]) {
    const payload = { session_id: "s", hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } };
    lab.write("payload.json", JSON.stringify({ ...payload, cwd: lab.project }));
    const { code, stdout } = await new Deno.Command("/bin/sh", {
      args: ["-c", 'ulimit -f 0; exec "$0" hook codex < "$HOME/payload.json"', BINARY],
      clearEnv: true,
      env: { HOME: lab.home },
    }).output();
    assertEquals([code, JSON.parse(new TextDecoder().decode(stdout)).hookSpecificOutput.permissionDecision], [
      0,
      "deny",
    ]);
  }
});

labTest("a subagent's question is answered by its parent's next prompt, and an unused pass lapses", async (lab) => {
  const talk = await talkOn(lab, "codex");
  assertStringIncludes((await talk.beforeShell("git clean -fd", { agent_id: "a1" })).reason, "stop and report");
  await talk.beforeShell("git stash clear");
  await talk.user("Yes.");
  assertEquals((await talk.beforeShell("git clean -fd", { agent_id: "a2" })).outputs, []);
  await talk.user("Something else.");
  assertEquals((await talk.beforeShell("git stash clear")).verdict, "deny");
});

labTest("the built-in rules hold with a broken config and a state folder that cannot be written", async (lab) => {
  const talk = await talkOn(lab, "codex");
  lab.write(".rouse/config.jsonc", '{"guard": ');
  lab.write(".rouse/state/logs", "a file");
  lab.write(".rouse/state/marks/x", "");
  assertEquals((await talk.beforeShell("rm -rf /")).verdict, "deny");
  assertEquals((await talk.beforeShell("git reset --hard")).verdict, "deny");
});

labTest("a home that is a link is recognised by the name that commands use", async (lab) => {
  Deno.symlinkSync(lab.home, `${lab.root}/linked`);
  const judge = async (line) =>
    JSON.parse((await lab.rouse(["guard", "--json", "--", line], { env: { HOME: `${lab.root}/linked` } })).stdout);
  assertEquals((await judge("rm -rf ~/project/dist")).verdict, "pass");
  assertEquals((await judge(`rm -rf ${lab.home}/project/dist`)).verdict, "pass");
  assertEquals((await judge("rm -rf ..")).rule, "delete-home");
  assertEquals((await judge(`rm -rf ${lab.home}`)).rule, "delete-home");
});

labTest("rouse guard prints the verdict, the rule and the reason, and logs nothing", async (lab) => {
  const passed = await lab.rouse(["guard", "--json", "--", "echo", "a; rm -rf /"]);
  assertEquals([passed.code, JSON.parse(passed.stdout)], [0, { verdict: "pass", rule: null, reason: null }]);
  const denied = await lab.rouse(["guard", "--cwd", lab.home, "--", "rm -rf *"]);
  assertEquals(denied.code, 1);
  assertStringIncludes(denied.stdout, "deny (rule delete-home): `rm -rf *` deletes the home folder.");
  assertEquals((await lab.rouse(["guard"])).code, 2);
  assertEquals(lab.stored(), "");
});

labTest("a rule that is off shows in the list, and install names entries that can have no effect", async (lab) => {
  lab.configure({ guard: { off: ["drop-stash", "force-psh"], deny: ["curl * | sh"] } });
  const rules = JSON.parse((await lab.rouse(["guard", "--rules", "--json"])).stdout);
  assertEquals(rules.filter(({ verdict }) => verdict === "off").map(({ rule }) => rule), ["drop-stash"]);
  const { stdout, stderr } = await lab.install("claude-code");
  assertStringIncludes(stdout + stderr, "Did you mean force-push?");
  assertStringIncludes(stdout + stderr, 'guard.deny holds "curl * | sh"');
});
