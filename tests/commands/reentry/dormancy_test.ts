import { assertEquals, assertStringIncludes } from "@std/assert";
import { dormancyOf } from "../../../src/history/dormancy.ts";
import { labTest } from "../../support/lab.ts";
import { DAY, output } from "../../support/threads.ts";

const BOUNDARIES = [
  [-3, "0 fresh", "0.3 warm"],
  [0.105, "0.01 fresh", "0.31 warm"],
  [2, "0.1 fresh", "0.4 warm"],
  [5.14, "0.24 fresh", "0.54 warm"],
  [5.15, "0.25 warm", "0.55 deep"],
  [10.5, "0.5 warm", "0.8 deep"],
  [10.7, "0.51 warm", "0.81 cold"],
  [11.44, "0.54 warm", "0.84 cold"],
  [11.45, "0.55 deep", "0.85 cold"],
  [16.9, "0.8 deep", "1 cold"],
  [16.91, "0.81 cold", "1 cold"],
  [400, "1 cold", "1 cold"],
];

Deno.test("dormancy rounds half up, and bands apply to the rounded score", () => {
  for (const [days, ...expected] of BOUNDARIES) {
    const found = [false, true].map((foreign) => dormancyOf(Math.round(days * DAY), foreign));
    assertEquals(found.map(({ score, band }) => `${score} ${band}`), expected, `${days} days`);
  }
});

labTest("rouse dormancy prints one line of JSON, for a file or for a folder's newest file", async (lab) => {
  const then = 1_700_000_000;
  const at = (days) => ["--now", String(then + days * 86_400)];
  Deno.utimeSync(lab.write("threads/deep/new.jsonl", ""), then, then);
  Deno.utimeSync(lab.write("threads/old.jsonl", ""), then - 9e6, then - 9e6);
  Deno.symlinkSync(lab.path("threads"), lab.path("threads/loop"));
  assertEquals(
    await output(lab, ["dormancy", lab.path("threads/deep/new.jsonl"), ...at(14)]),
    '{"score":0.67,"band":"deep","age_days":14,"foreign":false,"recommended_depth":"L3",' +
      '"signals":{"mtime_days":14,"foreign_author":false}}\n',
  );
  assertEquals(
    await output(lab, ["dormancy", "../threads", "--foreign", ...at(10.5)]),
    '{"score":0.80,"band":"deep","age_days":11,"foreign":true,"recommended_depth":"L3",' +
      '"signals":{"mtime_days":11,"foreign_author":true}}\n',
  );
});

labTest("rouse dormancy exits 2 and names what is wrong", async (lab) => {
  for (
    const [args, cause] of [[[], "Give one path"], [["gone"], "no file"], [[".", "--now", "soon"], "--now cannot"]]
  ) {
    const { code, stdout, stderr } = await lab.rouse(["dormancy", ...args]);
    assertEquals([code, stdout], [2, ""]);
    assertStringIncludes(stderr, cause);
  }
});
