import { realPath } from "./files.ts";
import { IS_WINDOWS } from "./path.ts";
import { fileSystemRoots } from "./permission_flags.ts";

/** What a job keeps. A folder covers all that is below it; a writable path is readable too. */
export interface Access {
  read?: string[];
  write?: string[];
  run?: boolean;
  net?: boolean;
}

/** Gives up, for good, every permission that none of `needs` names. The runtime enforces it from here on. */
export function confine(...needs: Access[]): void {
  const write = inBothForms(needs.flatMap((need) => need.write ?? []));
  const read = inBothForms(needs.flatMap((need) => need.read ?? []));
  narrow("write", write);
  narrow("read", [...read, ...write]);
  if (!needs.some((need) => need.run)) {
    Deno.permissions.revokeSync({ name: "run" });
    if (IS_WINDOWS) Deno.permissions.revokeSync({ name: "ffi" });
  }
  if (!needs.some((need) => need.net)) Deno.permissions.revokeSync({ name: "net" });
}

/** Whether the runtime would let this process do that now. */
export function isPermitted(name: "read" | "write" | "run" | "net", path?: string): boolean {
  return Deno.permissions.querySync(path ? { name: name as "read", path } : { name }).state === "granted";
}

// Deno checks a path as written, and files.ts opens real paths, so a linked path is needed in both forms.
function inBothForms(paths: string[]): string[] {
  const forms = new Set(paths);
  for (const path of [...forms]) forms.add(realPath(path) ?? path);
  return [...forms];
}

function narrow(name: "read" | "write", kept: string[]): void {
  for (const path of kept) Deno.permissions.requestSync({ name, path });
  for (const path of fileSystemRoots(IS_WINDOWS)) {
    if (!kept.includes(path)) Deno.permissions.revokeSync({ name, path });
  }
}
