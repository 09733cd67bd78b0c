// `rouse status` with more and more projects, interleaved with an empty program on the same runtime and flags.
import { compile } from "../../scripts/tasks/compile.ts";
import { prepare } from "../../src/history/prepare.ts";
import { IS_WINDOWS } from "../../src/platform/path.ts";
import { findHome } from "../../src/state/home.ts";
import { conversationKey } from "../../src/state/marks.ts";
import { Conversation } from "../support/conversation.ts";
import { BINARY, Lab, runProcess } from "../support/lab.ts";
import { play } from "../support/scenarios.ts";
import { IMPORTER, stepsOf } from "../support/work.ts";

const CONVERSATIONS = 8;

export async function benchStatus({ runs }) {
  const lab = new Lab();
  const floor = lab.path(IS_WINDOWS ? "empty.exe" : "empty");
  await compile(lab.write("empty.js", "Deno.exit(0);\n"), floor);
  const time = async (...argv) => {
    const start = performance.now();
    const { code, stderr } = await runProcess(argv, { cwd: lab.home, env: lab.env });
    if (code !== 0) throw new Error(stderr);
    return performance.now() - start;
  };
  const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
  const projects = {};
  console.log(`\nrouse status, ${CONVERSATIONS} conversations in each project; ${runs} runs\n`);
  console.log("| Projects | Median ms | Ratio | Ratio of the first run |\n|---|---|---|---|");
  for (const count of [1, 50, 100, 200]) {
    for (let index = Object.keys(projects).length; index < count; index++) {
      projects[`p${index}`] = { root: await addProject(lab, `code/p${index}`) };
    }
    lab.configure({ projects });
    const [first, floors, times] = [await time(BINARY, "status"), [], []];
    for (let run = 0; run < runs; run++) [floors.push(await time(floor)), times.push(await time(BINARY, "status"))];
    const ratios = [median(times), first].map((each) => (each / median(floors)).toFixed(1));
    console.log(`| ${[count, median(times).toFixed(0), ...ratios].join(" | ")} |`);
  }
  if (lab.errors()) throw new Error(lab.errors());
  await lab.dispose();
}

async function addProject(lab, name) {
  const root = lab.repository(name);
  for (let count = 0; count < CONVERSATIONS; count++) {
    const talk = Object.assign(new Conversation(lab, "codex", root), { hooked: false });
    await play(talk, stepsOf(IMPORTER));
    const { host, id: session, transcript } = talk;
    const own = { conversation: conversationKey(host, session), host, session, transcript };
    await prepare(findHome(lab.path(".rouse")), { ...own, worktree: root, repository: root }, 6_000);
  }
  return root;
}
