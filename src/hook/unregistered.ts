// A plugin runs in every folder, and stores nothing outside a project. So the user is told once how to make one.
import type { Scene } from "../core/reflex.ts";
import { exists, realPath } from "../platform/files.ts";
import { findCheckout } from "../platform/git.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import { save } from "../state/store.ts";

/** Call it before confinement. The result is to be called if the line is shown. */
export function planUnregisteredNotice({ call, home, afterAnswer }: Scene): (() => string) | undefined {
  const folder = realPath(call.cwd) ?? call.cwd;
  const told = join(home.state, "unregistered", `${fingerprint(findCheckout(folder)?.repository ?? folder)}.json`);
  return exists(told) ? undefined : () => {
    afterAnswer.push(() => save(told, {}));
    return "Rouse guards shell commands here, but brings back no rules or work until you run `rouse install` in this project.";
  };
}
