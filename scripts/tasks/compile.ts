// From a bundle to an executable, shared by the build, the benchmark and the release.
import { copySync } from "@std/fs/copy";
import { exists } from "../../src/platform/files.ts";
import { basename, dirname, join } from "../../src/platform/path.ts";
import { permissionFlags } from "../../src/platform/permission_flags.ts";

export const ROOT = join(import.meta.dirname!, "..", "..");
export const ROUTE = Deno.env.get("ROUSE_ROUTE")!;
export const BUNDLE = join(ROOT, "dist", "bundle", "rouse.js");
export const COMMANDS_FILE = "commands.js";
export const BINARY = join(ROOT, "dist", Deno.build.os === "windows" ? "rouse.exe" : "rouse");

export const COMPILER = Deno.env.get("ROUSE_COMPILER")!;
const compilerIsOld = COMPILER !== Deno.execPath();
/** A hook runs most code once, so optimising its bytecode costs more than it saves. */
const OLD_RUNTIME_V8_FLAGS = [
  "--single-threaded",
  "--no-rehash-snapshot",
  "--no-ignition-reo",
  "--no-regexp-peephole-optimization",
];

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

/** `entry` is a bundle's `rouse.js`, or any lone module. */
export function compile(entry: string, output: string, target?: string): void {
  const windows = (target ?? Deno.build.os).includes("windows");
  // Renamed into place, because a host may be running the old binary.
  const draft = `${output}.${Deno.pid}${windows ? ".exe" : ""}`;
  const flags = ["compile", "--no-check", "--no-config", ...permissionFlags(windows), "--output", draft];
  // Deno 1 has file locks only behind this flag.
  if (compilerIsOld) compileOnOldRuntime(entry, [...flags, "--unstable-fs"]);
  else runOrThrow(COMPILER, [...flags, ...(target ? ["--target", target] : []), ...includeCommands(entry), entry]);
  Deno.renameSync(draft, output);
}

function includeCommands(entry: string): string[] {
  const commands = join(dirname(entry), COMMANDS_FILE);
  return exists(commands) ? ["--include", commands] : [];
}

// Deno 1 reads and hashes every embedded module at each start. So the commands' program is stored right after the
// runtime instead, where Deno does not look, and a few lines in its place read it from there.
function compileOnOldRuntime(entry: string, flags: string[]): void {
  const v8Flags = `--v8-flags=${OLD_RUNTIME_V8_FLAGS.join(",")}`;
  if (includeCommands(entry).length === 0) return void runOrThrow(COMPILER, [...flags, v8Flags, entry]);
  const work = Deno.makeTempDirSync({ prefix: "rouse-build-" });
  try {
    const [base, folder] = [join(work, "base"), join(work, "rouse")];
    copySync(dirname(entry), folder);
    const program = Deno.readFileSync(join(folder, COMMANDS_FILE));
    Deno.copyFileSync(COMPILER, base);
    Deno.writeTextFileSync(join(folder, COMMANDS_FILE), loaderOf(Deno.statSync(base).size, program.length));
    Deno.writeFileSync(base, program, { append: true });
    const copy = join(folder, basename(entry));
    runOrThrow(COMPILER, [...flags, v8Flags, ...includeCommands(copy), copy], ROOT, { DENORT_BIN: base });
  } finally {
    Deno.removeSync(work, { recursive: true });
  }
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
