// The two steps from source to executable, shared by the build, the benchmark and the release.
import { join } from "../../src/platform/path.ts";
import { permissionFlags } from "../../src/platform/permission_flags.ts";

export const ROOT = join(import.meta.dirname!, "..", "..");
export const ROUTE = Deno.env.get("ROUSE_ROUTE")!;
export const BUNDLE = join(ROOT, "dist", "bundle", "rouse.js");
export const BINARY = join(ROOT, "dist", Deno.build.os === "windows" ? "rouse.exe" : "rouse");

export const COMPILER = Deno.env.get("ROUSE_COMPILER")!;
const compilerIsOld = COMPILER !== Deno.execPath();

/** Returns what it printed. */
export function runOrThrow(program: string, args: string[], cwd: string = ROOT): string {
  const { success, stdout, stderr } = new Deno.Command(program, { args, cwd }).outputSync();
  if (!success) throw new Error(`${program} ${args[0]} failed:\n${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}

/** Split chunks, so that a hook parses only the code it uses. The browser platform keeps `node:module` out of them. */
export function bundle(output: string = BUNDLE, flags: string[] = []): void {
  const folder = join(output, "..");
  Deno.mkdirSync(folder, { recursive: true });
  Deno.removeSync(folder, { recursive: true });
  const importMap = Deno.env.get("ROUSE_IMPORT_MAP");
  runOrThrow(Deno.execPath(), [
    "bundle",
    ...(importMap ? ["--import-map", importMap, "--lock", join(ROOT, "dist", "deno.lock")] : []),
    ...["--platform", "browser", "--external", "node:*", "--minify", "--code-splitting"],
    ...[...flags, "--outdir", folder, "bin/rouse.ts"],
  ]);
}

export function compile(entry: string, output: string, target?: string): void {
  const windows = (target ?? Deno.build.os).includes("windows");
  // Renamed into place, because a host may be running the old binary.
  const draft = `${output}.${Deno.pid}${windows ? ".exe" : ""}`;
  runOrThrow(COMPILER, [
    ...["compile", "--no-check", "--no-config", ...permissionFlags(windows)],
    ...(compilerIsOld ? ["--v8-flags=--single-threaded,--no-rehash-snapshot"] : []),
    ...(target ? ["--target", target] : []),
    ...["--output", draft, entry],
  ]);
  Deno.renameSync(draft, output);
}
