// Subprocesses. They are outside the runtime's confinement, so only jobs that keep `run` come here.
import { factsOf } from "./files.ts";
import { IS_WINDOWS, join, resolve } from "./path.ts";
import { permissionFlags } from "./permission_flags.ts";
import { concatenate, expiry } from "./stdio.ts";
import { env, EXECUTABLE, OS, WORKING_DIRECTORY } from "./system.ts";
import { decodeUtf8, encodeText, messageOf } from "./text.ts";
import { startWithoutHandles } from "./windows_spawn.ts";

interface RunOptions {
  timeoutMs: number;
  cwd?: string;
  input?: string;
  /** Added to this process's environment, or the whole of it with `clearEnv`. */
  env?: Record<string, string>;
  clearEnv?: boolean;
  /** Bytes kept of each stream; the rest is read and dropped. */
  outputLimit?: number;
  /** For a user's command, often a shell: on a timeout, what it has started is ended too. */
  endsChildren?: boolean;
}

export interface RunResult {
  /** Undefined when it timed out or could not start. */
  code?: number;
  timedOut: boolean;
  /** Why it could not start. */
  startError?: string;
  stdout: string;
  stderr: string;
}

const PIPE_GRACE_MS = 50;
/** A killed process first finishes its system call, which may hang on a dead network drive. */
const DEATH_GRACE_MS = 250;
const TOOL_TIMEOUT_MS = 2_000;
/** With these, cmd takes off the outer quotes and reads the rest as it is. */
const CMD_FLAGS = ["/d", "/s", "/c"];

/** Runs a program without a shell. Never throws, and never waits for a grandchild that holds the pipes. */
export async function run([program = "", ...args]: string[], options: RunOptions): Promise<RunResult> {
  const { cwd, env, clearEnv, input, outputLimit = 1 << 20 } = options;
  let child: Deno.ChildProcess;
  try {
    const stdin = input === undefined ? "null" : "piped";
    // Deno would write a quote as \", which cmd does not read.
    const windowsRawArguments = program === "cmd" && CMD_FLAGS.every((flag, index) => args[index] === flag);
    const streams = { stdin, stdout: "piped", stderr: "piped" } as const;
    child = new Deno.Command(program, { args, cwd, env, clearEnv, windowsRawArguments, ...streams }).spawn();
  } catch (error) {
    const startError = error instanceof Deno.errors.NotFound ? "command not found" : messageOf(error);
    return { timedOut: false, startError, stdout: "", stderr: "" };
  }
  if (input !== undefined) feed(child.stdin, input).catch(() => {/* It need not read its input. */});
  const streams = [collect(child.stdout, outputLimit), collect(child.stderr, outputLimit)] as const;
  const status = await Promise.race([child.status, expiry(options.timeoutMs)]);
  if (!status && options.endsChildren) await killDescendants(child.pid);
  if (!status) await kill(child);
  await Promise.race([Promise.all(streams.map((stream) => stream.ended)), expiry(PIPE_GRACE_MS)]);
  return { code: status?.code, timedOut: !status, stdout: streams[0].stop(), stderr: streams[1].stop() };
}

async function feed(stream: WritableStream<Uint8Array>, text: string): Promise<void> {
  const writer = stream.getWriter();
  await writer.write(encodeText(text));
  await writer.close();
}

function collect(stream: ReadableStream<Uint8Array>, limit: number): { ended: Promise<void>; stop(): string } {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  const drain = async () => {
    for (let room = limit;;) {
      const { value } = await reader.read();
      if (!value) return;
      if (room > 0) chunks.push(value.subarray(0, room));
      room -= value.length;
    }
  };
  return {
    ended: drain().catch(() => {}),
    stop() {
      reader.cancel().catch(() => {});
      return decodeUtf8(concatenate(chunks));
    },
  };
}

async function kill(child: Deno.ChildProcess): Promise<void> {
  try {
    child.kill("SIGKILL");
  } catch { /* It ended by itself meanwhile. */ }
  await Promise.race([child.status, expiry(DEATH_GRACE_MS)]);
}

/**
 * Deno 1.41 cannot make a process group, so the system's own tools find the children. Call it while `root` lives:
 * orphans cannot be traced. Without `ps` nothing is found.
 */
async function killDescendants(root: number): Promise<void> {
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

/** The argument list that starts Rouse again, as the binary or as the bundle under `deno run`. */
export function selfCommand(): string[] {
  const compiled = Deno.build.standalone ?? Deno.version.deno.startsWith("1.");
  return compiled ? [EXECUTABLE] : [EXECUTABLE, "run", "--no-config", ...permissionFlags(IS_WINDOWS), Deno.mainModule];
}

/** The path by which this process was started, links and all. Deno tells only the real one. */
export async function calledAs(): Promise<string | undefined> {
  if (IS_WINDOWS) return undefined;
  const ask = OS === "linux"
    ? ["/bin/cat", `/proc/${Deno.pid}/cmdline`]
    : ["/bin/ps", "-o", "comm=", "-p", `${Deno.pid}`];
  const [first] = (await run(ask, { timeoutMs: TOOL_TIMEOUT_MS })).stdout.split(/[\0\n]/);
  return first?.includes("/") ? resolve(WORKING_DIRECTORY, first) : undefined;
}

/** Starts Rouse again with these arguments. It outlives this process, and holds none of the host's pipes. */
export function spawnDetached(args: string[]): void {
  const [program, ...own] = selfCommand();
  // Should that fail, a host that waits is better than history that is never pruned.
  if (IS_WINDOWS && startWithoutHandles([program!, ...own, ...args])) return;
  const silent = { stdin: "null", stdout: "null", stderr: "null" } as const;
  new Deno.Command(program!, { args: [...own, ...args], ...silent, detached: true }).spawn().unref();
}

/** A command from the user's config: a list is run as it is, a string goes to the system's shell. */
export function configuredCommand(command: string | string[]): string[] {
  if (Array.isArray(command)) return command;
  return IS_WINDOWS ? ["cmd", ...CMD_FLAGS, `"${command}"`] : ["/bin/sh", "-c", command];
}

/** Needs read access to the folders on PATH, so call it before confining. */
export function findOnPath(name: string): string | undefined {
  const folders = (env("PATH") ?? "").split(IS_WINDOWS ? ";" : ":").filter(Boolean);
  const names = IS_WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name];
  return folders.flatMap((folder) => names.map((file) => join(folder, file)))
    .find((path) => factsOf(path)?.kind === "file");
}
