// With a base that does not fit, `deno compile` succeeds and yields a plain Deno, or a file for another machine.
import { makeTemporaryFolder, remove, withFile } from "../../src/platform/files.ts";
import { decodeUtf8 } from "../../src/platform/text.ts";

const HEADER_BYTES = 4096;

/** The target that an executable's header names, if it is one of ours. */
export function targetOf(header: Uint8Array): string | undefined {
  if (header.length < 64) return undefined;
  const view = new DataView(header.buffer, header.byteOffset, header.length);
  const named = (machine: number, [intel, arm]: number[], system: string) =>
    machine === intel ? `x86_64-${system}` : machine === arm ? `aarch64-${system}` : undefined;
  if (view.getUint32(0) === 0x7f454c46) return named(view.getUint16(18, true), [62, 183], "unknown-linux-gnu");
  if (view.getUint32(0, true) === 0xfeedfacf) {
    return named(view.getUint32(4, true), [0x1000007, 0x100000c], "apple-darwin");
  }
  const pe = view.getUint32(0x3c, true);
  const isPe = view.getUint16(0) === 0x4d5a && pe + 6 <= header.length && view.getUint32(pe) === 0x50450000;
  return isPe ? named(view.getUint16(pe + 4, true), [0x8664, 0xaa64], "pc-windows-msvc") : undefined;
}

/** Removes the file and throws, unless it is Rouse for that target. Only one for this machine can be run. */
export function verify(executable: string, target: string = Deno.build.target): void {
  const found = withFile(executable, (file) => targetOf(file.read(0, HEADER_BYTES)));
  if (found === target && (target !== Deno.build.target || versionOf(executable).startsWith("rouse "))) return;
  remove(executable);
  const fault = found === target ? "not Rouse" : `for ${found ?? "an unknown machine"}, not ${target}`;
  const cure = Deno.env.get("DENORT_BIN")
    ? `Unset DENORT_BIN, or point it at the denort of Deno ${Deno.version.deno}.`
    : "Delete the denort archives in the dl folder of Deno's cache, and build again.";
  throw new Error(`The result is ${fault}. ${cure}`);
}

function versionOf(executable: string): string {
  const home = makeTemporaryFolder("rouse-build-");
  const env = { HOME: home, SystemRoot: Deno.env.get("SystemRoot") ?? "" };
  try {
    return decodeUtf8(new Deno.Command(executable, { args: ["--version"], clearEnv: true, env }).outputSync().stdout);
  } finally {
    remove(home);
  }
}
