// Notices for the Deno runtime, which is nearly all of the executable.
import { listFolder, readText } from "../../src/platform/files.ts";
import { asText, parseObject } from "../../src/platform/json.ts";
import { join } from "../../src/platform/path.ts";
import { COMPILER, ROOT, runOrThrow } from "./compile.ts";
import { denoLicence, licencesIn, notice } from "./notices.ts";

// Rust leaves each crate's source path in the executable, for its panic messages.
const CRATE_PATH = /registry[\\/]src[\\/][\w.-]{1,64}[\\/]([\w-]{1,64}-\d{1,4}\.\d{1,4}\.\d{1,4})/g;

export function runtimeNotices(executable: string): string {
  const versions = runOrThrow(COMPILER, ["--version"]);
  const versionOf = (name: string) => new RegExp(`^${name} (\\S+)`, "m").exec(versions)![1];
  const deno = `Deno ${versionOf("deno")} (MIT), the runtime`;
  const collected = condaLicences();
  return [
    notice(deno, collected ? licencesIn(collected) : denoLicence(ROOT)),
    notice(`V8 ${versionOf("v8")} (BSD-3-Clause), inside the runtime`, ownCopy("v8.txt")),
    notice("ICU (Unicode-3.0), inside V8", ownCopy("icu.txt")),
    collected
      ? notice("Rust crates inside the runtime, as collected by conda-forge", licencesIn(collected, /THIRDPARTY/))
      : notice(
        "Rust crates inside the runtime",
        "These are named in the executable; Cargo.lock in Deno's source at this version lists them all.\n" +
          `The runtime does not come with their licence texts.\n\n${cratesIn(executable).join("\n")}`,
      ),
  ].join("");
}

// The runtime does not come with these texts.
function ownCopy(name: string): string {
  return readText(join(ROOT, "scripts", "licences", name))!;
}

/** Where conda keeps the licences of the compiler's package, if the compiler is from conda. */
function condaLicences(): string | undefined {
  const records = join(COMPILER, "..", "..", "conda-meta");
  const record = listFolder(records).find((name) => /^deno-\d.*\.json$/.test(name));
  const unpacked = record && asText(parseObject(readText(join(records, record))!)?.extracted_package_dir);
  const folder = unpacked && join(unpacked, "info", "licenses");
  // Cleaning conda's cache removes them.
  return folder && listFolder(folder).length > 0 ? folder : undefined;
}

function cratesIn(executable: string): string[] {
  const text = new TextDecoder("latin1").decode(Deno.readFileSync(executable));
  return [...new Set(Array.from(text.matchAll(CRATE_PATH), (match) => match[1]!))].sort();
}
