// What the rail remembers while it follows a line.
import type { Function as FunctionNode } from "unbash";
import { COMMAND_EFFORT, MAX_DEPTH, MAX_EFFORT, OverLimit } from "../limits.ts";
import { locate } from "../places.ts";
import type { Environment, Invocation } from "../invocation.ts";
import { BREAK, MAYBE_EMPTY, SOME_NAME } from "../text.ts";

const ALWAYS_SET = ["$", "?", "#", "!", "0", "RANDOM", "BASHPID", "PPID", "UID", "EUID", "HOSTNAME"];

export type Dialect = "posix" | "powershell" | "cmd";

/** Follows a script, and returns what it would print. */
type Reader = (script: string, context: ShellContext) => string;
export type Readers = Partial<Record<Dialect, Reader>>;

/** Follows one command with its words expanded, and returns what it would print. */
export type Run = (words: string[], context: ShellContext) => string;

/** What one command runs with. */
export interface ShellContext {
  shell: Shell;
  input: string;
  /** The text around the command, and then the command itself. */
  source: string;
}

/** Shared by all the shells of one line. */
export class LineState {
  readonly invocations: Invocation[] = [];
  /** Files that the line itself writes, and process substitutions. */
  readonly files = new Map<string, string>();
  /** By folder: the branches that the line itself checks out. */
  readonly branches = new Map<string, string>();
  /** Scripts with a syntax error. */
  readonly malformed: string[] = [];
  /** Followed when the line has ended, with the values that variables have by then. */
  readonly traps: { script: string; context: ShellContext }[] = [];
  /** A script was passed over, because `readers` has none for its dialect. */
  lacksReader = false;
  #depth = 0;
  #effort = 0;

  constructor(readonly environment: Environment, readonly readers: Readers) {}

  spend(effort: number): void {
    this.#effort += effort;
    if (this.#effort > MAX_EFFORT) throw new OverLimit();
  }

  /** Every recursion goes through here, which bounds both depth and time. */
  nested<T extends string | string[]>(follow: () => T): T {
    if (++this.#depth > MAX_DEPTH) throw new OverLimit();
    const result = follow();
    this.#depth--;
    this.spend(COMMAND_EFFORT + result.length);
    return result;
  }
}

export class Shell {
  contained = false;
  folderStack: string[] = [];
  functions = new Map<string, { node: FunctionNode; source: string }>();
  #variables = new Map<string, string>();
  #exported = new Set<string>();

  constructor(readonly state: LineState, public cwd: string) {
    const { home, user, temporary } = state.environment;
    const known = { HOME: home, USER: user, LOGNAME: user, TMPDIR: `${temporary ?? "/tmp"}/`, SHELL: "/bin/sh" };
    for (const [name, value] of Object.entries(known)) if (value) this.export(name, value);
  }

  get(name: string): string {
    if (name === "PWD") return this.cwd;
    const value = this.#variables.get(name) ??
      (ALWAYS_SET.includes(name) ? SOME_NAME : MAYBE_EMPTY);
    this.state.spend(value.length);
    return value;
  }

  set(name: string, value: string): void {
    this.#variables.set(name, value);
  }

  export(name: string, value: string = this.get(name)): void {
    this.set(name, value);
    this.#exported.add(name);
  }

  setArguments(args: string[]): void {
    for (let index = 0; index < 9; index++) this.set(String(index + 1), args[index] ?? MAYBE_EMPTY);
    for (const name of ["@", "*"]) this.set(name, args.join(BREAK));
  }

  moveTo(folder: string): void {
    this.set("OLDPWD", this.cwd);
    this.cwd = folder;
  }

  /** What a file holds, if the line wrote it. */
  fileText(path: string): string {
    const text = this.state.files.get(locate(path, this.cwd)) ?? MAYBE_EMPTY;
    this.state.spend(text.length + this.cwd.length);
    return text;
  }

  subshell(): Shell {
    const copy = this.child();
    copy.#variables = new Map(this.#variables);
    copy.functions = new Map(this.functions);
    copy.folderStack = [...this.folderStack];
    return copy;
  }

  /** A new process, which sees only exported variables. */
  child(): Shell {
    this.state.spend(10 * (this.#variables.size + this.functions.size + this.folderStack.length));
    const copy = new Shell(this.state, this.cwd);
    copy.contained = this.contained;
    for (const name of this.#exported) copy.export(name, this.#variables.get(name));
    return copy;
  }
}

export function readScript(dialect: Dialect, script: string, context: ShellContext): string {
  const { state } = context.shell;
  state.spend(script.length);
  const reader = state.readers[dialect];
  if (!reader) state.lacksReader = true;
  return reader ? state.nested(() => reader(script, context)) : "";
}

export function record({ shell, input, source }: ShellContext, invocation: Partial<Invocation>): Invocation {
  const { cwd, contained, state } = shell;
  const whole = { program: "", args: [], writes: [], cwd, contained, input, source, ...invocation };
  // The rules will resolve each argument against the folder, and may read the input.
  state.spend(
    whole.args.reduce((sum, word) => sum + word.length + cwd.length + COMMAND_EFFORT, input.length + cwd.length),
  );
  state.invocations.push(whole);
  return whole;
}
