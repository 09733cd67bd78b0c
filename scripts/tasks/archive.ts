import { factsOf, listFolder } from "../../src/platform/files.ts";
import { basename, dirname, IS_WINDOWS, join } from "../../src/platform/path.ts";
import { runOrThrow } from "./compile.ts";

/** Packs a folder into a file beside it, as a zip if the executable is for Windows. Returns that file's path. */
export function archive(folder: string, executable: string): string {
  if (!IS_WINDOWS) setModes(folder, executable);
  const [parent, name] = [dirname(folder), basename(folder)];
  if (executable.endsWith(".exe")) {
    runOrThrow("zip", ["-qrX", `${name}.zip`, name], parent);
    return `${folder}.zip`;
  }
  // Unpacked by root, the files would otherwise go to whoever has the builder's user id.
  const owner = runOrThrow("tar", ["--version"]).includes("GNU") ? ["--owner=0", "--group=0"] : ["--uid=0", "--gid=0"];
  runOrThrow("tar", ["-czf", `${name}.tar.gz`, "--numeric-owner", ...owner, name], parent);
  return `${folder}.tar.gz`;
}

// They would otherwise follow the builder's umask.
function setModes(path: string, executable: string): void {
  const isFolder = factsOf(path)?.kind === "folder";
  Deno.chmodSync(path, isFolder || path === executable ? 0o755 : 0o644);
  if (isFolder) { for (const name of listFolder(path)) setModes(join(path, name), executable); }
}
