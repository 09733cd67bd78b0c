// Indexing and searching a generated history, as whole processes, beside an empty program.
import { compile } from "../../scripts/tasks/compile.ts";
import { exists } from "../../src/platform/files.ts";
import { IS_WINDOWS } from "../../src/platform/path.ts";
import { walk } from "../../src/platform/walk.ts";
import { BINARY, Lab, runProcess } from "../support/lab.ts";
import { writeCorpus } from "./corpus.ts";

const GNU_TIME = "/usr/bin/time";
const USUAL_BYTES = 100e6;

export async function benchSearch({ runs, scales }) {
  const kinds = ["Keywords", "Sentence", "Sentence, --all"];
  console.log(
    `\n| Transcripts | Index s | Peak MB | Stored MB | Empty ms | ${kinds.join(" | ")} |\n${"|---".repeat(8)}|`,
  );
  for (const scale of scales) {
    const lab = new Lab();
    try {
      console.log(`| ${(await measure(lab, scale, runs)).join(" | ")} |`);
    } finally {
      await lab.dispose();
    }
  }
  console.log("\nA query's figure is its median, as a ratio to the empty program.");
}

async function measure(lab, scale, runs) {
  const projects = writeCorpus(lab, USUAL_BYTES * scale);
  lab.configure({ projects: Object.fromEntries(projects.map(({ root }, number) => [`p${number}`, { root }])) });
  const [empty, rouse] = ["empty", "rouse"].map((name) => lab.path(IS_WINDOWS ? `${name}.exe` : name));
  await compile(lab.write("empty.js", "Deno.exit(0);\n"), empty);
  // How a file sits in the page cache moves its start by milliseconds, so both are written afresh.
  Deno.writeFileSync(rouse, Deno.readFileSync(BINARY), { mode: 0o755 });
  const timed = async (argv, cwd) => {
    const start = performance.now();
    const { code, stderr } = await runProcess(argv, { cwd, env: lab.env });
    if (code !== 0) throw new Error(`${argv.join(" ")} failed: ${stderr}`);
    return { time: performance.now() - start, stderr };
  };

  const hasTime = Deno.build.os === "linux" && exists(GNU_TIME);
  const indexing = await timed([...(hasTime ? [GNU_TIME, "-f", "%M"] : []), rouse, "index"], lab.project);
  const times = [[], [], [], []];
  for (let run = -1; run < runs; run++) {
    const { root, prompts } = projects.at(run % projects.length);
    const words = prompts.at(run * 7 % prompts.length).split(" ");
    const sentence = ["what did we decide about", ...words.slice(0, 8)];
    const keywords = words.filter(({ length }) => length > 4).slice(0, 3);
    const queries = [keywords, sentence, ["--all", ...sentence]].map((query) => [rouse, "search", ...query]);
    for (const [kind, argv] of [[empty], ...queries].entries()) {
      const { time } = await timed(argv, root);
      if (run >= 0) times[kind].push(time);
    }
  }
  if (lab.errors()) throw new Error(lab.errors());

  const [floor, ...medians] = times.map((each) => each.sort((a, b) => a - b)[each.length >> 1]);
  const filesIn = (folder) => [...walk(lab.path(folder))].filter(({ facts }) => facts.kind === "file");
  const megabytes = (folder) => Math.round(filesIn(folder).reduce((sum, { facts }) => sum + facts.size, 0) / 1e6);
  return [
    `${megabytes(".claude")} MB in ${filesIn(".claude").length}`,
    (indexing.time / 1000).toFixed(1),
    hasTime ? Math.round(indexing.stderr.trim().split("\n").at(-1) / 1024) : "needs GNU time",
    megabytes(".rouse/state"),
    floor.toFixed(0),
    ...medians.map((median) => (median / floor).toFixed(2)),
  ];
}
