// A machine with only Rouse on it: an empty PATH and, where a namespace can be made, no network.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { findOnPath } from "../../src/platform/process.ts";
import { Conversation, installedEntries } from "../support/conversation.ts";
import { runProcess } from "../support/lab.ts";

/** A build script, with the environment that lets it find its tools. */
export async function runScript(argv, cwd) {
  const done = await runProcess(argv, { cwd, env: Deno.env.toObject() });
  assertEquals(done.code, 0, done.stdout + done.stderr);
  return done.stdout;
}

async function offlinePrefix() {
  const prefix = [findOnPath("unshare"), "--map-root-user", "--net"];
  if (prefix[0] && (await runProcess([...prefix, "/bin/sh", "-c", ":"], {})).code === 0) return prefix;
  console.log("No network namespace can be made here, so only PATH is emptied.");
  return [];
}

export async function assertSurvivesCompactionAlone(lab, executable) {
  assertStringIncludes(executable, " ");
  const project = lab.repository("my project");
  const prefix = await offlinePrefix();
  const env = { HOME: lab.home, PATH: lab.path("no programs") };
  const alone = (argv, stdin) => runProcess([...prefix, ...argv], { cwd: project, env, stdin });
  assertEquals((await alone(["/bin/sh", "-c", "command -v node || command -v deno || command -v git"])).stdout, "");

  const installed = await alone([executable, "install", "claude-code"]);
  assertEquals(installed.code, 0, installed.stderr);
  const conversation = new Conversation(lab, "claude-code", project);
  conversation.fire = async (event, fields) => {
    let context = "";
    for (const { command } of installedEntries(lab, "claude-code", event, fields.source)) {
      assert(command.includes(executable), command);
      const done = await alone(["/bin/sh", "-c", command], JSON.stringify(conversation.payload(event, fields)));
      assertEquals([done.code, done.stderr], [0, ""]);
      context += JSON.parse(done.stdout || "{}").hookSpecificOutput?.additionalContext ?? "";
    }
    return context;
  };
  await conversation.user("Move the invoice export to the new queue.");
  await conversation.say("I have started on the producer.");
  const context = await conversation.compact();
  assertStringIncludes(context, "Keep commits small.");
  assertStringIncludes(context, "Move the invoice export to the new queue.");
  assertEquals(lab.errors(), "");
}
