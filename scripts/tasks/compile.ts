// From a bundle to an executable, shared by the build, the benchmark and the release.
import { exists, makeTemporaryFolder, remove } from "../../src/platform/files.ts";
import { dirname, IS_WINDOWS, join } from "../../src/platform/path.ts";
import { permissionFlags } from "../../src/platform/permission_flags.ts";
import { moveBehindRuntime, OLD_RUNTIME_FLAGS } from "./old_runtime.ts";

export const ROOT = join(import.meta.dirname!, "..", "..");
export const ROUTE = Deno.env.get("ROUSE_ROUTE")!;
export const BUNDLE = join(ROOT, "dist", "bundle", "rouse.js");
export const BINARY = join(ROOT, "dist", Deno.build.os === "windows" ? "rouse.exe" : "rouse");

export const COMPILER = Deno.env.get("ROUSE_COMPILER")!;

/** Returns what it printed. */
export function runOrThrow(
  program: string,
  args: string[],
  cwd: string = ROOT,
  env: Record<string, string> = {},
): string {
  const { success, stdout, stderr } = new Deno.Command(program, { args, cwd, env }).outputSync();
  if (!success) throw new Error(`${program} ${args[0]} failed:\n${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}

/** `entry` is a bundle's `rouse.js`, or any lone module. `compiler` may be a link or a shim. */
export async function compile(
  entry: string,
  output: string,
  target?: string,
  compiler: string = COMPILER,
): Promise<void> {
  const windows = (target ?? Deno.build.os).includes("windows");
  const isOld = runOrThrow(compiler, ["--version"]).startsWith("deno 1.");
  if (isOld && target) throw new Error("only the standard route can compile for another machine");
  // Renamed into place, because a host may be running the old binary.
  const draft = `${output}.${Deno.pid}${windows ? ".exe" : ""}`;
  const flags = [
    ...["compile", "--no-check", "--no-config", ...permissionFlags(windows), "--output", draft],
    // Deno 2 would load cached bytecode from the shared temporary folder, where another account could plant it.
    ...(isOld ? OLD_RUNTIME_FLAGS : ["--no-code-cache"]),
    ...(target ? ["--target", target] : []),
  ];
  // The entry loads it by a computed URL.
  const commands = join(dirname(entry), "commands.js");
  if (!exists(commands)) runOrThrow(compiler, [...flags, entry]);
  else if (!isOld) runOrThrow(compiler, [...flags, "--include", commands, entry]);
  else {
    const work = makeTemporaryFolder("rouse-build-");
    try {
      const { base, loader } = await moveBehindRuntime(compiler, [entry, commands], work);
      runOrThrow(compiler, [...flags, loader], ROOT, { DENORT_BIN: base });
    } finally {
      remove(work);
    }
  }
  // Deno leaves it writable by everyone.
  if (!IS_WINDOWS) Deno.chmodSync(draft, 0o755);
  Deno.renameSync(draft, output);
}
