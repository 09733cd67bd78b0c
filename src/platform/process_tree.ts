// Ends what a process has started. Deno 1.41 cannot make a process group, so the system's own tools find the children.
import { IS_WINDOWS } from "./path.ts";
import { run } from "./process.ts";

const TOOL_TIMEOUT_MS = 2_000;

/** Call it while `root` lives: orphans cannot be traced. Without `ps` nothing is found. */
export async function killDescendants(root: number): Promise<void> {
  const ask = (...words: string[]) => run(words, { timeoutMs: TOOL_TIMEOUT_MS });
  if (IS_WINDOWS) return void await ask("taskkill", "/t", "/f", "/pid", String(root));
  // A shell would go on to its next command as soon as its child died.
  signal(root, "SIGSTOP");
  const { code, stdout } = await ask("ps", "-A", "-o", "pid=", "-o", "ppid=");
  if (code === 0) descendantsOf(root, stdout).forEach((pid) => signal(pid, "SIGKILL"));
}

/** Parents before their children. Each line of `listing` holds a process's id and its parent's. */
function descendantsOf(root: number, listing: string): number[] {
  const rows = [...listing.matchAll(/^ *(\d+) +(\d+)$/gm)].map(([, pid, parent]) => [Number(pid), Number(parent)]);
  const family = new Set([root]);
  for (const member of family) for (const [pid, parent] of rows) if (parent === member) family.add(pid!);
  return [...family].slice(1);
}

function signal(pid: number, name: Deno.Signal): void {
  try {
    Deno.kill(pid, name);
  } catch { /* It has ended, or belongs to another user. */ }
}
