// What the stress tests share: a home in full use, and ways to run Rouse inside another program.
import { assert, assertEquals } from "@std/assert";
import { assertHolds } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { runProcess } from "../support/lab.ts";

export const RULE = "Keep commits small.";
export const GOAL = "Move the invoice numbering to a database sequence, so that two workers never share a number.";
/** Data for the rail. It is never run. */
const FORCE_PUSH = "git push --force origin main";

export const STRACE = ["strace", "-o", "/dev/null", "true"];
export const PRIVATE_MOUNT = ["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", "/tmp"];

/** Numbers from 0 to 1, the same on every run unless ROUSE_TEST_SEED is set. */
export function seeded() {
  let state = Number(Deno.env.get("ROUSE_TEST_SEED") ?? 1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** From now on the lab's commands and hooks run as the last arguments of `prefix`. */
export function runUnder(lab, prefix) {
  lab.rouse = (args, { cwd = lab.project, env = {}, stdin } = {}) =>
    runProcess([...prefix, lab.binary, ...args], { cwd, env: { ...lab.env, ...env }, stdin });
}

/** One entry does the whole event, and must end well whatever it meets. Returns what it printed. */
export async function hook(conversation, event, fields) {
  const stdin = JSON.stringify(conversation.payload(event, fields));
  const { code, stdout, stderr } = await conversation.lab.rouse(["hook", conversation.host], { stdin });
  assertEquals([code, stderr], [0, ""], event);
  if (["Stop", "SessionEnd"].includes(event)) await conversation.lab.settle();
  if (stdout) JSON.parse(stdout);
  return stdout;
}

/** A conversation whose transcript holds one turn of real work that no hook has seen. */
export function working(lab, goal = GOAL, { host = "claude-code", cwd } = {}) {
  const conversation = Object.assign(new Conversation(lab, host, cwd), { hooked: false });
  if (conversation.claude) conversation.message("user", goal, { promptSource: "typed" });
  else conversation.item("UserMessage", { content: [{ type: "text", text: goal }] });
  conversation.edited("src/work.ts");
  conversation.say("The change is in src/work.ts and the suite passes.");
  return conversation;
}

export const start = (conversation, source = "startup") => hook(conversation, "SessionStart", { source });
export const reply = (conversation) => hook(conversation, "Stop", { last_assistant_message: "The suite passes." });
export const riskyCall = (conversation) =>
  hook(conversation, "PreToolUse", { tool_name: "Bash", tool_input: { command: FORCE_PUSH } });

/** Fires each event once, in the order of a conversation's life. */
export async function everyEvent(conversation) {
  return {
    started: await start(conversation),
    prompted: await hook(conversation, "UserPromptSubmit", { prompt: "Carry on." }),
    judged: await riskyCall(conversation),
    replied: await reply(conversation),
    compacting: await hook(conversation, "PreCompact", { trigger: "auto" }),
    compacted: await start(conversation, "compact"),
    resumed: await start(conversation, "resume"),
    ended: await hook(conversation, "SessionEnd", { reason: "other" }),
  };
}

/** The rules and the thread came back, and the rail refused. */
export function assertServed({ compacted, judged }) {
  assertHolds(compacted, RULE, "invoice numbering");
  assertHolds(judged, '"deny"');
}

/** Every stored document and log line parses. */
export function assertWhole(lab, folder = ".rouse") {
  for (const [path, text] of Object.entries(lab.files(folder))) {
    const documents = path.endsWith(".jsonl") ? text.split("\n").filter(Boolean) : path.endsWith(".json") ? [text] : [];
    // A daily turn is claimed by making its file, which is empty until it is saved.
    if (path.includes("daily/") && text === "") continue;
    for (const document of documents) assert(JSON.parse(document), path);
  }
}

/** Installs, and leaves one of most things that Rouse stores. Returns the conversation that did the work. */
export async function homeInUse(lab) {
  await lab.install("claude-code");
  lab.write(".rouse/soul/core.md", "# Who I am\nI speak plainly.\n");
  const conversation = working(lab);
  await start(conversation);
  await riskyCall(conversation);
  await reply(conversation);
  await hook(conversation, "SessionEnd", { reason: "other" });
  for (
    const args of [["note", "decision", "Numbers come from one sequence."], ["handoff", "Run the migration next."]]
  ) {
    assertEquals((await lab.rouse(args)).code, 0);
  }
  return conversation;
}
