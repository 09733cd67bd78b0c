// A timer would rarely land inside a write, so strace sends the signal as the process enters a chosen system call.
import { assert, assertEquals } from "@std/assert";
import { assertHolds } from "../support/assertions.ts";
import { runProcess } from "../support/lab.ts";
import { assertWhole, reply, RULE, seeded, start, STRACE, working } from "./support.ts";
import { labTestWith, success } from "../support/programs.ts";

const CALLS = "/^(write|rename.*|f?chmod.*|fsync|unlink.*|mkdir.*)$";
const KILLED = 128 + 9;

function traced(lab, options, args, stdin) {
  const tracer = ["strace", "-o", `${lab.root}/trace`, "-y", "-e", `trace=${CALLS}`, ...options];
  return runProcess([...tracer, lab.binary, ...args], { cwd: lab.project, env: lab.env, stdin });
}

/** Runs a command to its end, and returns each call by which it changed the home as `[name, nth of that name]`. */
async function momentsOf(lab, args, stdin) {
  assertEquals((await traced(lab, [], args, stdin)).code, 0);
  const counts = {};
  return lab.read(`${lab.root}/trace`).split("\n").flatMap((line) => {
    const [name] = line.split("(");
    counts[name] = (counts[name] ?? 0) + 1;
    return line.includes(lab.home) && !line.includes("<pipe:") ? [[name, counts[name]]] : [];
  });
}

async function killAt(lab, [name, nth], args, stdin) {
  return (await traced(lab, ["-e", `inject=${name}:signal=KILL:when=${nth}`], args, stdin)).code === KILLED;
}

labTestWith(
  success(STRACE),
  "a hook killed at any step of a save leaves whole files, and nothing is lost",
  async (lab) => {
    await lab.install("claude-code");
    const conversation = working(lab);
    await reply(conversation);
    const stdin = JSON.stringify(conversation.payload("Stop"));
    conversation.edited("src/first.ts");
    const moments = await momentsOf(lab, ["hook", "claude-code"], stdin);
    let kills = 0;
    for (const [n, moment] of moments.entries()) {
      conversation.edited(`src/step_${n}.ts`);
      if (await killAt(lab, moment, ["hook", "claude-code"], stdin)) kills++;
      assertWhole(lab);
      assertHolds(await start(conversation, "compact"), RULE, "invoice numbering", `step_${n}.ts`);
    }
    assert(kills >= 2, `${kills} kills`);
    assertEquals(lab.errors(), "");
  },
);

labTestWith(
  success(STRACE),
  "an install killed at a random step can be finished, and undone to the byte",
  async (lab) => {
    const install = ["install", "claude-code", "codex"];
    const settings = {
      ".claude/settings.json": '{\n\t"model": "opus",\n\t"hooks": {}\n}',
      ".codex/hooks.json": "{}\n",
    };
    const theirs = () =>
      Object.fromEntries(Object.entries(lab.files()).filter(([path]) => !/^(?:\.rouse|project)\//.test(path)));
    const reset = () => {
      for (const { name } of Deno.readDirSync(lab.home)) if (name !== "project") lab.remove(name);
      for (const [path, text] of Object.entries(settings)) lab.write(path, text);
    };
    reset();
    const moments = await momentsOf(lab, install);
    const installed = theirs();
    const random = seeded();
    const rounds = Number(Deno.env.get("ROUSE_TEST_ROUNDS") ?? 6);
    let kills = 0;
    for (let round = 0; round < rounds; round++) {
      // One from each stretch of the install.
      const moment = moments[Math.floor((round + random()) * moments.length / rounds)];
      reset();
      if (await killAt(lab, moment, install)) kills++;
      assertWhole(lab);
      for (const [path, text] of Object.entries(theirs())) {
        assert(path.endsWith(".tmp") || [settings[path], installed[path]].includes(text), `${path} after ${moment}`);
      }
      await lab.install();
      assertEquals(theirs(), installed, `finished after ${moment}`);
      assertEquals((await lab.rouse(["uninstall"])).code, 0);
      assertEquals(theirs(), settings, `undone after ${moment}`);
    }
    assert(kills > rounds / 2, `${kills} kills`);
  },
);
