// Compiling on Deno 1, the restricted route's runtime.
//
// It reads and hashes every embedded module at each start, and each `import()` then takes a turn of its event loop.
// With `--include` every hook would also pay for all the commands' code. So the bundle is stored as CommonJS
// right after the runtime's own bytes, where Deno does not look, and the one embedded module reads what is needed.
import { rollup } from "rollup";
import { basename, join } from "../../src/platform/path.ts";

export const OLD_RUNTIME_FLAGS: string[] = [
  // A hook runs most code once, so optimising its bytecode or compiling it further costs more than it saves.
  "--v8-flags=--single-threaded,--no-rehash-snapshot,--no-ignition-reo,--no-regexp-peephole-optimization,--no-sparkplug",
  // For file locks.
  "--unstable-fs",
];

/** Writes two files into `work`: the runtime followed by the code, and a loader that runs the first program. */
export async function moveBehindRuntime(
  runtime: string,
  programs: string[],
  work: string,
): Promise<{ base: string; loader: string }> {
  const [base, loader] = [join(work, "base"), join(work, "rouse.js")];
  const files = (await Promise.all(programs.map(asCommonJs))).flat();
  Deno.copyFileSync(runtime, base);
  const places = files.map(([name, code]) => {
    // In brackets, so that V8 compiles it in one pass.
    const bytes = new TextEncoder().encode(`(function(exports,require){"use strict";${code}\n})`);
    const offset = Deno.statSync(base).size;
    Deno.writeFileSync(base, bytes, { append: true });
    return `./${name} ${offset} ${bytes.length}`;
  });
  Deno.writeTextFileSync(loader, loaderOf(places, basename(programs[0]!)));
  return { base, loader };
}

async function asCommonJs(entry: string): Promise<string[][]> {
  // The entry finds the other program beside its own URL.
  const ownUrl = { name: "own URL", resolveImportMeta: () => JSON.stringify(`./${basename(entry)}`) };
  const build = await rollup({ input: entry, preserveEntrySignatures: false, treeshake: false, plugins: [ownUrl] });
  const { output } = await build.generate({
    format: "cjs",
    dynamicImportInCjs: false,
    chunkFileNames: "[hash].js",
    generatedCode: { arrowFunctions: true, constBindings: true },
    compact: true,
    hoistTransitiveImports: false,
    strict: false,
  });
  return output.flatMap((chunk) => chunk.type === "chunk" ? [[chunk.fileName, chunk.code]] : []);
}

// The file is opened at once, since a confined process could not open it.
function loaderOf(places: string[], first: string): string {
  return `const places = ${JSON.stringify(`${places.join(" ")} `)};
const file = Deno.openSync(Deno.execPath());
const decoder = new TextDecoder();
const loaded = new Map();
const require = (function (name) {
  if (!loaded.has(name)) {
    const [, offset, length] = places.slice(places.indexOf(name)).split(" ", 3);
    const bytes = new Uint8Array(Number(length));
    file.seekSync(Number(offset), Deno.SeekMode.Start);
    for (let filled = 0; filled < bytes.length;) filled += file.readSync(bytes.subarray(filled)) ?? bytes.length;
    loaded.set(name, {});
    (0, eval)(decoder.decode(bytes))(loaded.get(name), require);
  }
  return loaded.get(name);
});
require("./${first}");
`;
}
