import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { BUILD_ROUTE } from "build-route";
import { join } from "../../src/platform/path.ts";
import { VERSION } from "../../src/platform/version.ts";
import { ROOT, runProcess } from "../support/lab.ts";
import { assertSurvivesCompactionAlone, runScript } from "./support.ts";
import { labTestWith, LINUX } from "../support/programs.ts";

const NAME = `rouse-${VERSION}-${Deno.build.target}`;

labTestWith(LINUX, "the archive, installed by the manual's own steps, survives a compaction alone", async (lab) => {
  const out = lab.path("carried by hand");
  lab.write(join(out, "rouse-0.0.1-stale.zip"), "");
  // The standard route would download a runtime for each of the other targets.
  const restricted = BUILD_ROUTE === "restricted";
  const targets = restricted ? [] : [Deno.build.target];
  const said = await runScript([join(ROOT, "scripts", "release"), "--out", out, ...targets], ROOT);
  assertEquals(said.match(/not built +\w+-\w+-\w+/g)?.length, restricted ? 5 : undefined);
  assertEquals(Array.from(Deno.readDirSync(out), ({ name }) => name).sort(), [
    "SHA256SUMS",
    "VERSION",
    `${NAME}.tar.gz`,
  ]);
  assertEquals(lab.read(join(out, "VERSION")), `${VERSION}\n`);

  const manual = Deno.readTextFileSync(join(ROOT, "docs", "install.md"));
  const steps = /```sh\nname=.*\n([^`]+)```/.exec(manual)[1];
  const env = { PATH: lab.env.PATH, HOME: lab.path("First Last"), name: NAME };
  const follow = () => runProcess(["/bin/sh", "-c", steps], { cwd: out, env });
  const executable = join(env.HOME, ".local", "bin", "rouse");
  const sums = lab.read(join(out, "SHA256SUMS"));
  lab.write(join(out, "SHA256SUMS"), "0".repeat(64) + sums.slice(64));
  assert((await follow()).code !== 0 && !lab.exists(executable), "A wrong checksum did not stop the steps");
  lab.write(join(out, "SHA256SUMS"), sums);
  assertEquals((await follow()).code, 0);
  assertEquals(Deno.statSync(join(out, NAME, "rouse")).mode & 0o777, 0o755);

  lab.binary = executable;
  const [runtime] = /Deno [\d.]+/.exec((await lab.rouse(["--version"])).stdout);
  const notices = lab.read(join(out, NAME, "THIRD_PARTY_NOTICES.txt"));
  assertStringIncludes(notices, `\n${runtime} (MIT), the runtime\n`);
  assertMatch(notices, /^jsonc-parser \S+ \(MIT\)\n=+\n[^=]*Microsoft/m);
  assertNotMatch(notices, /^fast-check /m, "A library of the tests alone is listed");
  const warned = [said.includes("NOT FOR PUBLISHING"), lab.exists(join(out, NAME, "NOT_FOR_PUBLISHING.txt"))];
  assertEquals(warned, [restricted, restricted]);

  lab.remove(out);
  await assertSurvivesCompactionAlone(lab, executable);
});
