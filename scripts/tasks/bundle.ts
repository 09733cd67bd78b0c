// From source to two programs, one for hooks and one for commands, each in chunks that load when they are needed.
// Apart, the hooks' chunks are few and hold only what hooks use.
import { rollup } from "rollup";
import { basename, dirname, join } from "../../src/platform/path.ts";
import { BUNDLE, ROOT, runOrThrow } from "./compile.ts";

export async function bundle(output: string = BUNDLE): Promise<void> {
  const folder = dirname(output);
  Deno.mkdirSync(folder, { recursive: true });
  Deno.removeSync(folder, { recursive: true });
  await bundleProgram("bin/rouse.ts", folder, "hook");
  await bundleProgram("bin/commands.ts", folder, "command");
}

/** The commands hold every library, so their source map names all that is shipped. */
export function writeSourceMap(folder: string): void {
  denoBundle(["--sourcemap=external", "--output", join(folder, "commands.js"), "bin/commands.ts"]);
}

async function bundleProgram(source: string, folder: string, prefix: string): Promise<void> {
  const split = join(folder, "split");
  denoBundle(["--code-splitting", "--outdir", split, source]);
  // Deno's splitting makes a chunk for each set of importers. Rollup also knows what is loaded already.
  const program = await rollup({
    input: join(split, basename(source).replace(/ts$/, "js")),
    preserveEntrySignatures: false,
    treeshake: { moduleSideEffects: false },
  });
  await program.write({
    dir: folder,
    chunkFileNames: `${prefix}-[name].js`,
    compact: true,
    hoistTransitiveImports: false,
  });
  Deno.removeSync(split, { recursive: true });
}

// The browser platform keeps `node:module`, which is slow to load, out of the output.
function denoBundle(args: string[]): void {
  const importMap = Deno.env.get("ROUSE_IMPORT_MAP");
  const routing = importMap ? ["--import-map", importMap, "--lock", join(ROOT, "dist", "deno.lock")] : [];
  runOrThrow(Deno.execPath(), [
    "bundle",
    ...routing,
    "--platform",
    "browser",
    "--external",
    "node:*",
    "--minify",
    ...args,
  ]);
}
