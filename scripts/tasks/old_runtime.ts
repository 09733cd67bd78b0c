// Compiling on Deno 1, the restricted route's runtime.
//
// It reads and hashes every embedded module at each start, about 2.5 ms a megabyte. With `--include`, the commands'
// program alone would make every hook a tenth slower. So that program is stored right after the runtime's own bytes,
// where Deno does not look, and a few lines in its place read it from there.
import { copySync } from "@std/fs/copy";
import { basename, dirname, join } from "../../src/platform/path.ts";

export const OLD_RUNTIME_FLAGS: string[] = [
  // A hook runs most code once, so optimising its bytecode costs more than it saves.
  "--v8-flags=--single-threaded,--no-rehash-snapshot,--no-ignition-reo,--no-regexp-peephole-optimization",
  // For file locks.
  "--unstable-fs",
];

/** Fills `work` with a copy of the bundle in which `programs` are loaders, and with the base that holds their code. */
export function moveBehindRuntime(
  runtime: string,
  entry: string,
  programs: string[],
  work: string,
): { entry: string; base: string } {
  const [base, folder] = [join(work, "base"), join(work, "rouse")];
  copySync(dirname(entry), folder);
  Deno.copyFileSync(runtime, base);
  for (const path of programs) {
    const program = Deno.readFileSync(path);
    Deno.writeTextFileSync(join(folder, basename(path)), loaderOf(Deno.statSync(base).size, program.length));
    Deno.writeFileSync(base, program, { append: true });
  }
  return { entry: join(folder, basename(entry)), base };
}

function loaderOf(offset: number, length: number): string {
  return `const file = Deno.openSync(Deno.execPath());
const bytes = new Uint8Array(${length});
file.seekSync(${offset}, Deno.SeekMode.Start);
for (let filled = 0; filled < bytes.length;) filled += file.readSync(bytes.subarray(filled)) ?? bytes.length;
file.close();
new Function('"use strict";' + new TextDecoder().decode(bytes))();
`;
}
