// From source to three programs. At every start Deno checks each module that it can reach, about 2.5 ms a megabyte, and
// each one that it loads costs more. So the hook program holds only what hooks use, in as few chunks as possible.
import { rollup } from "rollup";
import { dirname, join } from "../../src/platform/path.ts";
import { BUNDLE, ROOT, runOrThrow } from "./compile.ts";

/** `flags` apply to the commands' program, which holds every library. */
export async function bundle(output: string = BUNDLE, flags: string[] = []): Promise<void> {
  const folder = dirname(output);
  const split = join(folder, "split");
  Deno.mkdirSync(folder, { recursive: true });
  Deno.removeSync(folder, { recursive: true });
  denoBundle([...flags, "--output", join(folder, "commands.js"), "bin/commands.ts"]);
  denoBundle(["--output", join(folder, "search.js"), "bin/search.ts"]);
  denoBundle(["--code-splitting", "--outdir", split, "bin/rouse.ts"]);

  // Deno's splitting makes a chunk for each set of importers. Rollup also knows what is loaded already.
  const hooks = await rollup({
    input: join(split, "rouse.js"),
    preserveEntrySignatures: false,
    treeshake: { moduleSideEffects: false },
  });
  await hooks.write({ dir: folder, format: "es", compact: true, hoistTransitiveImports: false });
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
