import { copySync } from "@std/fs/copy";
import { listFolder, makeTemporaryFolder, remove } from "../../src/platform/files.ts";
import { sha256 } from "../../src/platform/hash.ts";
import { basename, join, resolve } from "../../src/platform/path.ts";
import { messageOf, oneLine } from "../../src/platform/text.ts";
import { VERSION } from "../../src/platform/version.ts";
import { archive } from "./archive.ts";
import { bundle, writeSourceMap } from "./bundle.ts";
import { compile, ROOT, ROUTE } from "./compile.ts";
import { libraryNotices } from "./notices.ts";
import { runtimeNotices } from "./runtime_notices.ts";
import { verify } from "./verify.ts";

const TARGETS = ["unknown-linux-gnu", "apple-darwin", "pc-windows-msvc"]
  .flatMap((system) => [`x86_64-${system}`, `aarch64-${system}`]);
const RELEASE_FILE = /^(?:rouse-\d.*\.(?:tar\.gz|zip)|SHA256SUMS|VERSION)$/;
const NOT_FOR_PUBLISHING = "Built by the restricted route: NOT FOR PUBLISHING. Its runtime may be an old Deno that " +
  "gets no security fixes.\nPublish only what the standard route builds.";

function readArguments(args: string[]): { out: string; required: string[] } {
  const options = { out: join(ROOT, "dist", "release"), required: [] as string[] };
  for (let argument = args.shift(); argument !== undefined; argument = args.shift()) {
    if (argument === "--out" && args[0]) options.out = resolve(Deno.cwd(), args.shift()!);
    else if (argument === "--all") options.required.push(...TARGETS);
    else if (TARGETS.includes(argument)) options.required.push(argument);
    else {
      console.error(`Usage: ./scripts/release [--out DIR] [--all | TARGET...]\nTargets: ${TARGETS.join(" ")}`);
      Deno.exit(argument === "--help" ? 0 : 2);
    }
  }
  return options;
}

/** Returns the archive's path. */
async function buildTarget(target: string, entry: string, libraries: string, work: string): Promise<string> {
  const isNative = target === Deno.build.target;
  if (!isNative && ROUTE !== "standard") throw new Error("only the standard route can compile for another machine");
  const folder = join(work, `rouse-${VERSION}-${target}`);
  const executable = join(folder, target.includes("windows") ? "rouse.exe" : "rouse");
  Deno.mkdirSync(folder);
  await compile(entry, executable, isNative ? undefined : target);
  verify(executable, target);
  Deno.writeTextFileSync(join(folder, "VERSION"), `${VERSION}\n`);
  Deno.writeTextFileSync(join(folder, "THIRD_PARTY_NOTICES.txt"), libraries + runtimeNotices(executable));
  if (ROUTE !== "standard") Deno.writeTextFileSync(join(folder, "NOT_FOR_PUBLISHING.txt"), `${NOT_FOR_PUBLISHING}\n`);
  for (const name of ["README.md", "CHANGELOG.md", "LICENSE", "docs"]) copySync(join(ROOT, name), join(folder, name));
  const path = archive(folder, executable);
  remove(folder);
  return path;
}

/** Replaces the files of an earlier release, so that the checksums cover all that is there. */
async function publishInto(out: string, archives: string[]): Promise<void> {
  Deno.mkdirSync(out, { recursive: true });
  for (const name of listFolder(out)) if (RELEASE_FILE.test(name)) remove(join(out, name));
  for (const path of archives) Deno.copyFileSync(path, join(out, basename(path)));
  Deno.writeTextFileSync(join(out, "VERSION"), `${VERSION}\n`);
  let sums = "";
  for (const name of [...archives.map((path) => basename(path)), "VERSION"]) {
    sums += `${await sha256(Deno.readFileSync(join(out, name)))}  ${name}\n`;
  }
  Deno.writeTextFileSync(join(out, "SHA256SUMS"), sums);
}

async function release(work: string, out: string, required: string[]): Promise<boolean> {
  console.log(`Releasing Rouse ${VERSION} by the ${ROUTE} route`);
  const entry = join(work, "bundle", "rouse.js");
  await bundle(entry);
  writeSourceMap(join(work, "map"));
  const libraries = libraryNotices(join(work, "map"), ROOT);
  const wanted = TARGETS.filter((target) => required.length === 0 || required.includes(target));
  const archives: string[] = [];
  for (const target of wanted) {
    try {
      archives.push(await buildTarget(target, entry, libraries, work));
      console.log(`  built      ${basename(archives.at(-1)!)}`);
    } catch (error) {
      console.log(`  not built  ${target}: ${oneLine(messageOf(error))}`);
    }
  }
  if (archives.length === 0) return false;
  await publishInto(out, archives);
  console.log(`${archives.length} of ${wanted.length} targets, with SHA256SUMS and VERSION, in ${out}`);
  if (ROUTE !== "standard") console.log(NOT_FOR_PUBLISHING);
  return required.length === 0 || archives.length === wanted.length;
}

const { out, required } = readArguments([...Deno.args]);
const work = makeTemporaryFolder("rouse-release-");
try {
  Deno.exitCode = await release(work, out, required) ? 0 : 1;
} finally {
  remove(work);
}
