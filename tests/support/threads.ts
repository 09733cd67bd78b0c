// Conversations to come back to: written as before Rouse was installed, unless `hooked` is set.
import { assertEquals } from "@std/assert";
import { Conversation } from "./conversation.ts";
import { fixture } from "./lab.ts";
import { fillSecrets } from "./secrets.ts";

export const DAY = 86_400_000;

export function scenario(name) {
  return JSON.parse(fillSecrets(Deno.readTextFileSync(fixture("scenarios", `${name}.json`))));
}

/** Plays steps in the form of fixtures/scenarios, a minute apart, so that the last one was `daysAgo`. */
export async function pastThread(lab, steps, options = {}) {
  const { host = "claude-code", cwd = lab.project, daysAgo = 0, branch = "feature/x", hooked = false } = options;
  const thread = Object.assign(new Conversation(lab, host, cwd), { hooked, branch });
  if (hooked) await thread.start(options.source);
  for (const [at, step] of steps.entries()) {
    thread.timeShift = -daysAgo * DAY - (hooked ? 0 : (steps.length - 1 - at) * 60_000);
    if (step.user) await thread.user(step.user);
    if (step.say) await thread.say(step.say);
    if (step.run) thread.ran(step.run, step.output, step.exit);
    if (step.read) thread.ran(`cat ${step.read}`);
    if (step.edit) thread.edited(step.edit);
    if (step.plan) thread.plan(step.plan);
    if (step.subagent) thread.toolCall("Agent", { description: step.subagent }, step.result);
  }
  const time = new Date(Date.now() - daysAgo * DAY);
  if (daysAgo) Deno.utimeSync(thread.transcript, time, time);
  return thread;
}

/** The least that counts as real work. */
export function workOn(goal) {
  return [{ user: goal }, { edit: "src/work.ts" }, { say: "The change is in src/work.ts and the suite passes." }];
}

/** What a command that must succeed prints. */
export async function output(lab, args, options) {
  const { code, stdout, stderr } = await lab.rouse(args, options);
  assertEquals([code, stderr], [0, ""]);
  return stdout;
}
