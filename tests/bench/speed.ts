// Each hook as a whole process, interleaved with an empty program on the same runtime with the same flags.
import { compile } from "../../scripts/tasks/compile.ts";
import { wordsOf } from "../../src/hosts/shared/hook_groups.ts";
import { exists } from "../../src/platform/files.ts";
import { IS_WINDOWS } from "../../src/platform/path.ts";
import { permissionFlags } from "../../src/platform/permission_flags.ts";
import { Conversation, installedEntries } from "../support/conversation.ts";
import { BINARY, BUNDLE, Lab, runProcess } from "../support/lab.ts";
import { addTurn, fillProject } from "./project.ts";

const GNU_TIME = "/usr/bin/time";

export async function benchSpeed({ runs, scale, only }) {
  const lab = new Lab();
  const talk = await fillProject(lab, scale);
  const empty = lab.write("empty.js", "Deno.exit(0);\n");
  compile(empty, lab.path("empty"));
  // How a file sits in the page cache moves its start by milliseconds, so both are written afresh in the same way.
  const fresh = (path, name) => {
    Deno.writeFileSync(lab.path(name), Deno.readFileSync(path), { mode: 0o755 });
    return [lab.path(name)];
  };
  const deno = [Deno.execPath(), "run", "--no-config", ...permissionFlags(IS_WINDOWS)];
  const runtimes = [
    {
      title: (await lab.rouse(["--version"])).stdout.trim(),
      rouse: fresh(BINARY, "rouse"),
      floor: fresh(lab.path("empty"), "floor"),
    },
    {
      title: `The same bundle under deno run (Deno ${Deno.version.deno})`,
      rouse: [...deno, BUNDLE],
      floor: [...deno, empty],
    },
  ];
  for (const runtime of runtimes) {
    const cases = casesOf(lab, talk).filter(({ name }) => name.includes(only));
    console.log(`\n${runtime.title}; ${runs} runs at scale ${scale}\n`);
    await report(lab, runtime, cases, runs);
  }
  if (lab.errors()) throw new Error(`Hooks failed during the benchmark:\n${lab.errors()}`);
  await lab.dispose();
}

function casesOf(lab, talk) {
  const entries = (event, subject, host = talk.host) =>
    installedEntries(lab, host, event, subject).map((entry) => wordsOf(entry).slice(1));
  const simple = (name, target, event, fields, subject) => ({
    name,
    target,
    entries: entries(event, subject),
    payload: () => talk.payload(event, fields()),
  });
  const shell = (command) => () => ({ tool_name: "Bash", tool_input: { command } });
  const afterTurn = () => ({ last_assistant_message: addTurn(talk) });
  const moments = {
    "start": () => new Conversation(lab, talk.host).payload("SessionStart", { source: "startup" }),
    "after compaction": () => talk.payload("SessionStart", { source: "compact" }),
  };
  const slots = entries("SessionStart");
  return [
    simple("ordinary tool call", 1.15, "PreToolUse", shell("pnpm vitest run test/worker.test.ts"), "Bash"),
    simple("ordinary prompt", 1.15, "UserPromptSubmit", () => ({ prompt: "Now add a test for the slow receiver." })),
    simple(
      "tool call that the rail must follow",
      1.3,
      "PreToolUse",
      shell("cd web && rm -rf dist && pnpm build"),
      "Bash",
    ),
    simple(
      "tool call that needs the parser",
      1.3,
      "PreToolUse",
      shell('cd web && rm -rf "dist" && pnpm build'),
      "Bash",
    ),
    simple("reply", 1.3, "Stop", afterTurn),
    simple("before compaction", 1.3, "PreCompact", afterTurn),
    simple("end", 1.3, "SessionEnd", () => ({ reason: "other" })),
    ...Object.entries(moments).flatMap(([moment, payload]) => [
      ...slots.filter((words) => !/:[2-9]/.test(words[3])).map((words) => ({
        name: `${moment}: ${words[3]}`,
        target: 1.35,
        entries: [words],
        payload,
      })),
      { name: `${moment}: all ${slots.length} entries together`, entries: slots, payload },
      { name: `${moment}: Codex's single entry`, entries: [["hook", talk.host, "--part", "all"]], payload },
    ]),
  ];
}

async function report(lab, { rouse, floor }, cases, runs) {
  const options = (stdin) => ({ cwd: lab.project, env: lab.env, stdin });
  const time = async (commands, stdin) => {
    const start = performance.now();
    await Promise.all(commands.map((command) => runProcess(command, options(stdin))));
    return performance.now() - start;
  };
  const peak = async (command, stdin) => {
    if (!exists(GNU_TIME)) return "needs GNU time";
    return Math.round(
      (await runProcess([GNU_TIME, "-f", "%M", ...command], options(stdin))).stderr.trim().split("\n").at(-1) / 1024,
    );
  };
  const commandsOf = ({ entries }) => entries.map((words) => [...rouse, ...words]);
  const floors = [];
  const times = cases.map(() => []);
  for (let run = -2; run < runs; run++) {
    for (const [index, each] of cases.entries()) {
      const stdin = JSON.stringify(each.payload());
      const [base, own] = [await time([floor], stdin), await time(commandsOf(each), stdin)];
      if (run >= 0) [floors.push(base), times[index].push(own)];
    }
  }
  const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
  const row = (name, values, target, megabytes) => {
    const ratio = quantile(values, 0.5) / quantile(floors, 0.5);
    const verdict = target ? `${target.toFixed(2)}${Number(ratio.toFixed(2)) > target ? " missed" : ""}` : "";
    console.log(
      `| ${name} | ${quantile(values, 0.5).toFixed(1)} | ${quantile(values, 0.95).toFixed(1)} | ${
        ratio.toFixed(2)
      } | ${verdict} | ${megabytes} |`,
    );
  };
  console.log("| Hook | Median ms | p95 ms | Ratio | Target | Peak MB |\n|---|---|---|---|---|---|");
  row("empty program", floors, undefined, await peak(floor, ""));
  for (const [index, each] of cases.entries()) {
    const commands = commandsOf(each);
    row(
      each.name,
      times[index],
      each.target,
      commands.length > 1 ? "" : await peak(commands[0], JSON.stringify(each.payload())),
    );
  }
}
