import { assertEquals } from "@std/assert";
import { pathToFileURL } from "node:url";
import { join } from "../../src/platform/path.ts";
import { ROOT } from "../support/lab.ts";
import { assertSurvivesCompactionAlone, runScript } from "./support.ts";
import { labTestWith, LINUX } from "../support/programs.ts";

labTestWith(LINUX, "what is committed builds from a file:// clone, and survives a compaction alone", async (lab) => {
  const clone = lab.path("my clone");
  lab.git(lab.home, "-c", "safe.directory=*", "clone", "--quiet", "--depth=1", pathToFileURL(ROOT).href, clone);
  Deno.symlinkSync(Deno.realPathSync(join(ROOT, ".tools")), join(clone, ".tools"));
  await runScript([join(clone, "scripts", "build")], clone);
  assertEquals(lab.git(clone, "status", "--short", "--", ".", ":!scripts/deno.lock"), "");

  const executable = lab.write("My Tools/rouse", "");
  Deno.renameSync(join(clone, "dist", "rouse"), executable);
  lab.remove(clone);
  await assertSurvivesCompactionAlone(lab, executable);
});
