import { assertEquals, assertThrows } from "@std/assert";
import { compile } from "../../scripts/tasks/compile.ts";
import { moveBehindRuntime } from "../../scripts/tasks/old_runtime.ts";
import { targetOf, verify } from "../../scripts/tasks/verify.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { BINARY } from "../support/lab.ts";
import { labTestWith, LINUX, POSIX } from "../support/programs.ts";

function header(...fields) {
  const bytes = new Uint8Array(256);
  for (const [offset, ...values] of fields) bytes.set(values, offset);
  return bytes;
}
const MACH_O = header([0, 0xcf, 0xfa, 0xed, 0xfe, 12, 0, 0, 1]);

Deno.test("an executable's header tells its target", () => {
  const pe = (...machine) => header([0, 0x4d, 0x5a], [0x3c, 128], [128, 0x50, 0x45, 0, 0, ...machine]);
  const headers = [
    header([0, 0x7f, 0x45, 0x4c, 0x46], [18, 183]),
    MACH_O,
    pe(0x64, 0x86),
    pe(0x4c, 1),
    header(),
    new Uint8Array(3),
  ];
  const targets = ["aarch64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"];
  assertEquals(headers.map(targetOf), [...targets, undefined, undefined, undefined]);
});

labTestWith(LINUX, "a plain Deno, or a file for another machine, is refused and removed", (lab) => {
  verify(BINARY);
  verify(lab.write("mac", MACH_O), "aarch64-apple-darwin");
  assertThrows(() => verify(lab.path("mac"), "x86_64-apple-darwin"), Error, "is for aarch64-apple-darwin");
  Deno.symlinkSync(Deno.execPath(), lab.path("plain"));
  assertThrows(() => verify(lab.path("plain")), Error, "not Rouse");
  assertEquals([lab.exists("mac"), lab.exists("plain"), Deno.statSync(BINARY).mode & 0o777], [false, false, 0o755]);
});

labTestWith(POSIX, "a shim is known by its version: Deno 2 gets the target, and Deno 1 refuses it", async (lab) => {
  const shim = (version) => {
    // Writes its arguments to the file that --output names.
    const script =
      `[ "$1" = --version ] && echo "deno ${version}" && exit; all=$*\nuntil [ "$1" = --output ]; do shift; done; echo "$all" >"$2"`;
    Deno.chmodSync(lab.write(`deno-${version}`, `#!/bin/sh\n${script}\n`), 0o755);
    return lab.path(`deno-${version}`);
  };
  const [entry, commands] = [lab.write("bundle/rouse.js", ""), lab.write("bundle/commands.js", "")];
  await compile(entry, lab.path("out"), "aarch64-apple-darwin", shim("2.9.6"));
  assertHolds(lab.read("out"), "--target aarch64-apple-darwin", "--no-code-cache", `--include ${commands} ${entry}`);
  assertLacks(lab.read("out"), "--v8-flags");
  const refusal = await compile(entry, lab.path("out"), "aarch64-apple-darwin", shim("1.41.0")).catch(String);
  assertHolds(refusal, "standard route");
});

labTestWith(
  POSIX,
  "the loader runs what is stored behind the runtime, each module once and only if needed",
  async (lab) => {
    const programs = Object.entries({
      "rouse.js": 'import(import.meta.url.replace("rouse", "commands"));',
      "commands.js": `import { count } from "./shared.js";
      count();
      if (globalThis.never) import("./unused.js");
      import("./lazy.js").then(({ report }) => report());`,
      "shared.js": "let calls = 0; export const count = () => ++calls;",
      "lazy.js":
        'import { count } from "./shared.js"; export const report = () => globalThis.onReport(`größe ${count()}`);',
      "unused.js": 'globalThis.onReport("unused");',
    }).map(([name, code]) => lab.write(`bundle/${name}`, code));
    const { base, loader } = await moveBehindRuntime(lab.write("runtime", "RUNTIME"), programs.slice(0, 2), lab.home);
    lab.write(base, `${lab.read(base)}WHAT DENO APPENDS`);
    const reported = new Promise((resolve) => globalThis.onReport = resolve);
    new Function("Deno", lab.read(loader))({ ...Deno, execPath: () => base });
    assertEquals(await reported, "größe 2");
  },
);
