import { readText, realPath } from "../../platform/files.ts";
import { asText, parseObject } from "../../platform/json.ts";
import { dirname, join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";

const PACKAGE = "@google/gemini-cli";

/** Read from the package of the `gemini` on PATH: `gemini --version` takes seconds and leaves files behind. */
export function installedVersion(): string | undefined {
  const program = findOnPath("gemini");
  if (!program) return undefined;
  // npm links to a script in the package, and on Windows puts a launcher beside its node_modules.
  const folders = [join(dirname(realPath(program) ?? program), ".."), join(dirname(program), "node_modules", PACKAGE)];
  for (const folder of folders) {
    try {
      const { name, version } = parseObject(readText(join(folder, "package.json")) ?? "") ?? {};
      if (name === PACKAGE) return /^\d+(?:\.\d+)+/.exec(asText(version) ?? "")?.[0];
    } catch { /* Unreadable, so not known. */ }
  }
}
