// One Gateway serves every step, because it takes longer to start than all of them take to run.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "../../src/platform/path.ts";
import { BINARY, eventually, Lab } from "../support/lab.ts";
import { RUNS_ALL } from "./support/hosts.ts";
import { ChatModel, Gateway } from "./support/openclaw.ts";

/** Long enough to give a compaction something to cut. */
const LONG = { text: "Some more words on the matter. ".repeat(90) };
const OVERFLOW = {
  code: "context_length_exceeded",
  message: "This model's maximum context length is 200000 tokens. However, your messages resulted in 250000 tokens.",
};
const RULES_RELOADED = "[Rouse] Project rules";
const CURRENT_STATE = "# Current State\n\n## Objective\nShip the invoice import\n\n## Next Action\nParse the dates\n";

const write = (path) => ({ tool: "write", input: { path, content: "x" } });
const exec = (command) => ({ tool: "exec", input: { command } });
const assertLacks = (text, part) => assert(!text.includes(part), `"${part}" is in:\n${text}`);

const STEPS = {
  async "D: the end of a run saves its state, and a failed run does not replace it"({ say, saved }) {
    await say("main", "Add a parser for invoices", write("invoice.ts"), { text: "The parser reads totals now." });
    for (const part of ["Add a parser for invoices", "invoice.ts", "The parser reads totals now."]) {
      assertStringIncludes(saved(), part);
    }
    const failure = { error: { message: "MARK_FAILURE" } };
    const run = await say("main", "Please go on", failure, failure, failure);
    assertEquals(run.ok && run.payload.status === "ok", false);
    assertStringIncludes(saved(), "The parser reads totals now.");
    assertLacks(saved(), "MARK_FAILURE");
  },

  async "B: the checkpoint and a copy of CURRENT_STATE.md are on disk before /new resets"({ lab, gateway, say }) {
    lab.write("project/memory/CURRENT_STATE.md", CURRENT_STATE);
    await slowly(lab, () => say("main", "/new"));
    const [copy] = Object.values(lab.files(".rouse/state")).filter((text) => text.includes("Ship the invoice import"));
    const { sessions } = await gateway.call("sessions.list", {});
    const resetAt = sessions.find(({ key }) => key === "agent:main:main").updatedAt;
    for (const record of [endings(lab)[0], copy]) {
      assert(JSON.parse(record).at <= resetAt, `${record} is after ${resetAt}`);
    }
    assertEquals(lab.files("project/memory"), { "CURRENT_STATE.md": CURRENT_STATE });
  },

  async "A: a fresh run's first request holds the snapshot, with no file read by the agent"({ model, say }) {
    await say("main", "Good morning");
    const [{ system, messages }] = model.turns;
    for (const part of ["Ship the invoice import", "Add a parser for invoices", "The parser reads totals now."]) {
      assertStringIncludes(system, part);
    }
    assertEquals(messages.filter(({ role }) => role === "assistant" || role === "tool"), []);
  },

  async "B: and before /new from a chat, which resets first and calls the hook later"(
    { lab, model, gateway, say, saved },
  ) {
    await say("chat", "Sort the imports", write("sorted.ts"), { text: "The imports are sorted." });
    assertStringIncludes(saved(), "The imports are sorted.");
    const marks = endings(lab).length;
    const idempotencyKey = crypto.randomUUID();
    await gateway.call("chat.send", { sessionKey: "agent:main:chat", message: "/new", idempotencyKey });
    await eventually(() => endings(lab).length > marks, "the end of the conversation");
    await say("chat", "Good evening");
    assertStringIncludes(model.turns[0].system, "The imports are sorted.");
    assertEquals(endings(lab).length, marks + 1);
  },

  async "the rail blocks a command, and the model is told why"({ lab, model, say }) {
    // Harmless, and denied by this lab's config.
    await say("rail", "Tidy up", exec("touch forbidden"), exec("touch allowed"));
    assertEquals([lab.exists("project/forbidden"), lab.exists("project/allowed")], [false, true]);
    assertStringIncludes(model.turns[1].messages.findLast(({ role }) => role === "tool").content, "Rouse");
  },

  async "C: the checkpoint is on disk before the summary request of a manual compaction"(scene) {
    await warmUp(scene, "manual");
    await scene.say("manual", "Now the manual case", write("manual.ts"), LONG);
    await scene.gateway.compact("manual");
    await assertCheckpointed(scene, "manual");
  },

  async "C: and of the recovery from an overflow, in the middle of a run"(scene) {
    await warmUp(scene, "overflow");
    await scene.say("overflow", "Now the overflow case", write("overflow.ts"), { error: OVERFLOW });
    assertStringIncludes(scene.model.turns.at(-1).system, "overflow.ts");
    await assertCheckpointed(scene, "overflow");
  },

  async "C: and of a compaction at the threshold"(scene) {
    await warmUp(scene, "threshold");
    await scene.say("threshold", "Now the threshold case", write("threshold.ts"), { ...LONG, fill: true });
    await assertCheckpointed(scene, "threshold");
  },

  async "a hold blocks the run before the model is asked, and lifts itself"({ lab, model, gateway, say }) {
    const rules = lab.read("project/AGENTS.md");
    await warmUp({ say }, "held");
    await gateway.compact("held");
    lab.write("project/AGENTS.md", "");
    try {
      assertStringIncludes(JSON.stringify(await say("held", "Go on")), "on hold");
      assertEquals(model.turns.length, 0);
    } finally {
      lab.write("project/AGENTS.md", rules);
    }
    await say("held", "Go on");
    assertStringIncludes(model.turns[0].system, RULES_RELOADED);
  },

  async "a subagent's result is in its parent's thread, and outlasts /new"({ model, gateway, say, saved }) {
    const spawn = { tool: "tool_call", input: { id: "sessions_spawn", args: { task: "Check the pool" } } };
    const answer = ({ text }) => {
      if (text.includes("A background task completed")) return { text: "The subagent is back." };
      return { text: text.includes("You are running as a subagent") ? "The pool leaks sockets." : "Waiting." };
    };
    model.script(spawn, ...Array(6).fill(answer));
    await gateway.say("parent", "Find the leak");
    await eventually(() => saved().includes("The subagent is back."), "OpenClaw's own announcement");
    await gateway.say("parent", "/new");
    await say("parent", "What was found?");
    for (const part of ["Check the pool", "The pool leaks sockets."]) assertStringIncludes(model.turns[0].system, part);
  },

  async "after a crash the conversation goes on with its thread"({ lab, model, gateway, say }) {
    await say("crash", "Rename the billing module", write("billing.ts"), { text: "Renamed." });
    const journals = Object.keys(lab.files(".rouse/state/journals"));
    await gateway.stop();
    // For the next step.
    lab.write(gateway.config, lab.read(gateway.config).replace("keepRecentTokens", "mode: 'default', $&"));
    await gateway.start();
    await say("crash", "Where were we?");
    assertStringIncludes(model.turns.at(-1).system, "billing.ts");
    assertEquals(Object.keys(lab.files(".rouse/state/journals")), journals);
  },

  async "C: and of the compaction that waits for no hook"(scene) {
    await warmUp(scene, "unawaited");
    const steps = [write("unawaited.ts"), { ...LONG, fill: true }];
    await slowly(scene.lab, () => scene.say("unawaited", "Now the unawaited case", ...steps));
    await assertCheckpointed(scene, "unawaited");
  },

  async "with the binary gone, prompts and commands go through"({ lab, say }) {
    assertEquals(lab.errors(), "");
    Deno.renameSync(lab.path("bin"), lab.path("moved"));
    const run = await say("gone", "Tidy up", exec("touch unguarded"));
    Deno.renameSync(lab.path("moved"), lab.path("bin"));
    assertEquals([run.payload.status, lab.exists("project/unguarded")], ["ok", true]);
  },

  async "a run without the Gateway is briefed and saved too"({ model, gateway, saved }) {
    await gateway.stop();
    model.script({ text: "The dates are parsed." });
    const { code, stderr } = await gateway.command(
      "agent",
      "--local",
      "--session-id",
      "local",
      "-m",
      "Parse the dates",
    );
    assertEquals(code, 0, stderr);
    assertStringIncludes(model.turns[0].system, "Ship the invoice import");
    assertStringIncludes(saved(), "The dates are parsed.");
  },

  async "uninstall leaves a config that OpenClaw accepts, and no plugin"({ lab, gateway }) {
    assertEquals((await lab.rouse(["uninstall", "openclaw"])).code, 0);
    assertLacks(lab.read(gateway.config), "plugins");
    assertEquals(lab.exists(".openclaw/extensions/rouse"), false);
    const { code, stdout, stderr } = await gateway.command("config", "validate");
    assertEquals(code, 0, stdout + stderr);
  },
};

/** With a binary so slow that OpenClaw would overtake it, if it did not wait. */
async function slowly(lab, action) {
  lab.write("slow", "");
  await action();
  lab.remove("slow");
}

function endings(lab) {
  return Object.entries(lab.files(".rouse/state/marks")).flatMap(([path, text]) =>
    path.endsWith("ended.json") ? text : []
  );
}

async function warmUp({ say }, session) {
  await say(session, "Explain the first part", LONG);
  await say(session, "Explain the second part", LONG);
}

async function assertCheckpointed({ model, gateway }, session) {
  const { witness } = await eventually(() => model.summaries[0], "a summary request");
  assertStringIncludes(witness, `Now the ${session} case`);
  assertStringIncludes(witness, `${session}.ts`);
  for (const prompt of ["Go on", "And on"]) {
    await gateway.say(session, prompt);
    for (const part of [RULES_RELOADED, `${session}.ts`]) assertStringIncludes(model.turns.at(-1).system, part);
  }
}

/** Installs, and puts a script between the plugin and the binary that a step can slow down or take away. */
async function install(lab) {
  await lab.install("openclaw");
  lab.configure({ guard: { deny: ["touch forbidden"] } });
  const script = lab.write("bin/rouse", `#!/bin/sh\n[ ! -e "$HOME/slow" ] || sleep 1\nexec "${BINARY}" "$@"\n`);
  Deno.chmodSync(script, 0o700);
  const entry = join(".openclaw", "extensions", "rouse", "index.js");
  lab.write(entry, lab.read(entry).replace(BINARY, script));
}

Deno.test("OpenClaw", { ignore: !RUNS_ALL, sanitizeOps: false, sanitizeResources: false }, async (test) => {
  const [lab, model] = [new Lab(), new ChatModel()];
  const gateway = new Gateway(lab, model);
  const saved = model.witness = () => Object.values(lab.files(".rouse/state/threads")).join("\n");
  const say = (session, prompt, ...steps) => {
    model.script(...steps);
    return gateway.say(session, prompt);
  };
  try {
    await install(lab);
    await gateway.start();
    for (const [name, step] of Object.entries(STEPS)) {
      await test.step(name, () => step({ lab, model, gateway, say, saved }));
    }
  } finally {
    await gateway.stop();
    await model.server.shutdown();
    await lab.dispose();
  }
});
