// Each event with all its blocking entries at once, interleaved with an empty program on the same runtime and flags.
import { compile } from "../../scripts/tasks/compile.ts";
import { wordsOf } from "../../src/hosts/shared/hook_groups.ts";
import { exists } from "../../src/platform/files.ts";
import { IS_WINDOWS } from "../../src/platform/path.ts";
import { permissionFlags } from "../../src/platform/permission_flags.ts";
import { Conversation, installedEntries } from "../support/conversation.ts";
import { BINARY, BUNDLE, eventually, Lab, runProcess } from "../support/lab.ts";
import { addTurn, fillProject } from "./project.ts";

const GNU_TIME = "/usr/bin/time";

export async function benchSpeed({ runs, scale, only }) {
  const talks = {
    claude: await fillProject(new Lab(), "claude-code", 2_500, scale),
    codex: await fillProject(new Lab(), "codex", 2_500, scale),
    longRules: await fillProject(new Lab(), "claude-code", 8_000, scale),
  };
  const { lab } = talks.claude;
  const empty = lab.write("empty.js", "Deno.exit(0);\n");
  await compile(empty, lab.path(IS_WINDOWS ? "empty.exe" : "empty"));
  // How a file sits in the page cache moves its start by milliseconds, so both are written afresh in the same way.
  const fresh = (path, name) => {
    const copy = lab.path(IS_WINDOWS ? `${name}.exe` : name);
    Deno.writeFileSync(copy, Deno.readFileSync(path), { mode: 0o755 });
    return [copy];
  };
  const deno = [Deno.execPath(), "run", "--no-config", ...permissionFlags(IS_WINDOWS)];
  const runtimes = [
    {
      title: (await lab.rouse(["--version"])).stdout.trim(),
      rouse: fresh(BINARY, "rouse"),
      floor: fresh(lab.path(IS_WINDOWS ? "empty.exe" : "empty"), "floor"),
    },
    {
      title: `The same bundle under deno run (Deno ${Deno.version.deno})`,
      rouse: [...deno, BUNDLE],
      floor: [...deno, empty],
    },
  ];
  for (const runtime of runtimes) {
    console.log(`\n${runtime.title}; ${runs} runs at scale ${scale}\n`);
    await report(runtime, casesOf(talks).filter(({ name }) => name.includes(only)), runs);
  }
  for (const { lab } of Object.values(talks)) {
    if (lab.errors()) throw new Error(`Hooks failed during the benchmark:\n${lab.errors()}`);
    await lab.dispose();
  }
}

// `fields` and `settle` are not timed. Every case leaves its conversation as a reply would.
export function casesOf({ claude, codex, longRules }) {
  const shell = (command) => () => ({ tool_name: "Bash", tool_input: { command } });
  const start = (talk) => () => {
    const { session_id, transcript_path } = new Conversation(talk.lab, talk.host).payload();
    return { source: "startup", session_id, transcript_path };
  };
  const compacted = () => ({ source: "compact" });
  const afterTurn = () => ({ last_assistant_message: addTurn(claude) });
  const isPrepared = () =>
    claude.lab.json(`.rouse/state/prepared/claude-code_${claude.id}.json`).bytes ===
      Deno.statSync(claude.transcript).size;
  const failure = () => ({
    ...shell("pnpm test")(),
    session_id: crypto.randomUUID(), // It is told only once in a conversation.
    error: "Exit code 1\nError: P1017 Server has closed the connection.",
  });
  return [
    ["Ordinary tool call", 1.2, claude, "PreToolUse", shell("pnpm vitest run test/worker.test.ts")],
    ["Ordinary tool call, Codex", 1.2, codex, "PreToolUse", shell("pnpm vitest run test/worker.test.ts")],
    ["Ordinary prompt", 1.2, claude, "UserPromptSubmit", () => ({ prompt: "Now add a test for the slow receiver." })],
    ["Tool call that needs the rules", 1.45, claude, "PreToolUse", shell("cd web && rm -rf dist && pnpm build")],
    [
      "The same, with the full shell parser",
      1.45,
      claude,
      "PreToolUse",
      shell('for d in a b; do rm -rf "$d/dist"; done'),
    ],
    ["Failed tool call", 1.45, claude, "PostToolUseFailure", failure],
    ["Reply, which blocks nobody", undefined, claude, "Stop", afterTurn, () => claude.lab.settle()],
    ["Before a compaction, with a turn unread", 1.45, claude, "PreCompact", afterTurn, () => eventually(isPrepared)],
    ["End", 1.45, claude, "SessionEnd", () => ({ reason: "other" }), () => claude.lab.settle()],
    ["Start, Claude Code", 1.45, claude, "SessionStart", start(claude)],
    ["After a compaction, Claude Code", 1.45, claude, "SessionStart", compacted],
    ["Start, Codex", 1.45, codex, "SessionStart", start(codex)],
    ["After a compaction, Codex", 1.45, codex, "SessionStart", compacted],
    ["After a compaction, with 8 KB of rules", 1.8, longRules, "SessionStart", compacted],
  ].map(([name, target, talk, event, fields, settle]) => ({ name, target, talk, event, fields, settle }));
}

async function report({ rouse, floor }, cases, runs) {
  const measure = async ({ talk: { lab }, settle }, commands, stdin) => {
    const start = performance.now();
    const results = await Promise.all(
      commands.map((argv) => runProcess(argv, { cwd: lab.project, env: lab.env, stdin })),
    );
    const time = performance.now() - start;
    if (commands[0] !== floor) await settle?.();
    return { time, results };
  };
  const callOf = ({ talk, event, fields }) => {
    const payload = talk.payload(event, fields());
    const entries = installedEntries(talk.lab, talk.host, event, payload.tool_name ?? payload.source ?? "Bash");
    return [entries.map((entry) => [...rouse, ...wordsOf(entry).slice(1)]), JSON.stringify(payload)];
  };
  const peak = async (each, commands, stdin) => {
    if (Deno.build.os !== "linux" || !exists(GNU_TIME)) return "needs GNU time";
    const { results } = await measure(each, commands.map((argv) => [GNU_TIME, "-f", "%M", ...argv]), stdin);
    return Math.round(Math.max(...results.map(({ stderr }) => stderr.trim().split("\n").at(-1))) / 1024);
  };
  const floors = [];
  const times = cases.map(() => []);
  // Each against the empty program just before it, since a shared machine's speed drifts.
  const ratios = cases.map(() => []);
  for (let run = -2; run < runs; run++) {
    for (const [index, each] of cases.entries()) {
      const [commands, stdin] = callOf(each);
      const [base, own] = [await measure(each, [floor], stdin), await measure(each, commands, stdin)];
      if (run < 0) continue;
      floors.push(base.time);
      times[index].push(own.time);
      ratios[index].push(own.time / base.time);
    }
  }
  const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
  const row = (name, entries, values, ownRatios, target, megabytes) => {
    const ratio = quantile(ownRatios, 0.5).toFixed(2);
    const verdict = target ? `${target.toFixed(2)}${Number(ratio) > target ? " missed" : ""}` : "";
    const [median, p95] = [0.5, 0.95].map((share) => quantile(values, share).toFixed(1));
    console.log(`| ${[name, entries, median, p95, ratio, verdict, megabytes].join(" | ")} |`);
  };
  console.log("| Event | Entries | Median ms | p95 ms | Ratio | Target | Peak MB |\n|---|---|---|---|---|---|---|");
  row("Empty program", "", floors, [1], undefined, await peak({ talk: cases[0].talk }, [floor], ""));
  for (const [index, each] of cases.entries()) {
    const [commands, stdin] = callOf(each);
    row(each.name, commands.length, times[index], ratios[index], each.target, await peak(each, commands, stdin));
  }
}
