import { exists } from "../platform/files.ts";
import { isAbsolute, join } from "../platform/path.ts";
import { env, inUserHome, userHome } from "../platform/system.ts";
import type { Home } from "../state/home.ts";

/** Ours, else Lararium's, read in place. Call it before confinement. */
export function findSoulCore(home: Home): string | undefined {
  const root = env("LARARIUM_ROOT");
  const lararium = root && isAbsolute(root) ? root : userHome() && inUserHome(".assistant");
  return [home.root, ...(lararium ? [lararium] : [])].map((folder) => join(folder, "soul", "core.md")).find(exists);
}
