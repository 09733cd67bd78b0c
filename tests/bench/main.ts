import { parseArgs } from "@std/cli/parse-args";

const USAGE = `Usage: ./scripts/bench [PART]     with no part: speed and resident
  speed [--runs N] [--scale N] [--only TEXT]   each hook beside an empty program
  resident                                     the rail inside a running rouse mcp
  search [--runs N] [--scale N]                indexing and queries, on 100 MB of transcripts and on ten times that
  status [--runs N]                            rouse status with up to 200 projects
  recall FOLDER [SET...]                       the thread on real conversations; FOLDER holds their repositories`;

const { _: [part, folder, ...sets], runs = "40", scale, only = "", help } = parseArgs(Deno.args, {
  string: ["runs", "scale", "only"],
  boolean: ["help"],
});
const PARTS = {
  speed: async () => (await import("./speed.ts")).benchSpeed({ runs: Number(runs), scale: Number(scale ?? 1), only }),
  async resident() {
    console.log("\n| Resident rail | Median ms | p95 ms | First call ms |\n|---|---|---|---|");
    for (const { name, median, p95, first } of await (await import("./resident.ts")).measureResident()) {
      console.log(`| ${name} | ${[median, p95, first].map((time) => time.toFixed(2)).join(" | ")} |`);
    }
  },
  search: async () =>
    (await import("./search.ts")).benchSearch({ runs: Number(runs), scales: scale ? [Number(scale)] : [1, 10] }),
  status: async () => (await import("./status.ts")).benchStatus({ runs: Number(runs) }),
  recall: async () => (await import("./recall.ts")).benchRecall(folder, sets),
};

if (help || (part === "recall" && !folder) || (part !== undefined && !Object.hasOwn(PARTS, part))) {
  console.log(USAGE);
  Deno.exit(help ? 0 : 2);
}
for (const name of part ? [part] : ["speed", "resident"]) await PARTS[name]();
