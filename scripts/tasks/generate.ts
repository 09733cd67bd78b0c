// Writes the files that are made from the tables in src/. A test holds them to be current.
import { writeAtomically } from "../../src/platform/files.ts";
import { join } from "../../src/platform/path.ts";
import { pluginFiles } from "./plugins.ts";

export async function generatedFiles(): Promise<Record<string, string>> {
  return { ...await pluginFiles() };
}

if (import.meta.main) {
  for (const [path, text] of Object.entries(await generatedFiles())) {
    writeAtomically(join(import.meta.dirname!, "..", "..", path), text, 0o644);
  }
}
