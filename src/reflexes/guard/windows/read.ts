// Reads the common forms of PowerShell and cmd: statements, pipelines, quotes, variables, groups and redirection.
import { recordWrite } from "../shell/run.ts";
import type { Readers, ShellContext } from "../shell/state.ts";
import { BREAK, DOWNLOAD, MAYBE_EMPTY, STAR } from "../text.ts";
import { runWindows, variableValue } from "./commands.ts";

const VARIABLE = /\$\{([\w:()]{1,64})\}|\$([\w:]{1,64})|%([\w()]{1,64})%/y;
const REDIRECT = /[\d*]?>>?(?:&\d)?/y;
const CLOSERS: Record<string, string> = { "(": ")", "{": "}" };

export const WINDOWS_READERS: Readers = {
  powershell: (script, context) => new WindowsReader(script, false, context).statements(context.input),
  cmd: (script, context) => new WindowsReader(script, true, context).statements(context.input),
};

class WindowsReader {
  #at = 0;

  constructor(readonly script: string, readonly isCmd: boolean, readonly context: ShellContext) {}

  /** Reads up to `closer` or the end, and returns what the statements would print. */
  statements(input: string, closer?: string): string {
    let output = "";
    let piped = input;
    while (this.#at < this.script.length) {
      const printed = this.context.shell.state.nested(() => this.#command(piped));
      const end = this.script[this.#at++];
      const pipes = end === "|" && !this.#take("|");
      if (!pipes) output += printed;
      piped = pipes ? printed : input;
      if (end === closer) break;
    }
    return output;
  }

  #command(input: string): string {
    const from = this.#at;
    const words: string[] = [];
    const targets: { path: string; appends: boolean }[] = [];
    while (this.#skipSpace() && !/[;|&\n)}]/.test(this.script[this.#at]!)) {
      const redirect = this.#match(REDIRECT)?.[0];
      if (redirect) {
        const path = !redirect.includes("&") && this.#skipSpace() && this.#word(input);
        if (path) targets.push({ path, appends: redirect.includes(">>") });
        continue;
      }
      const assigned = words.length === 0 && !this.isCmd && this.#match(/\$([\w:]{1,64}) {0,8}=/y)?.[1];
      if (assigned) return this.#assign(assigned, input);
      // A statement that starts with a value prints it.
      if (words.length === 0 && /["'$(@[]/.test(this.script[this.#at]!) && !this.isCmd && !this.#isCalled(from)) {
        words.push("write-output");
      }
      for (const word of this.#word(input).split(BREAK)) words.push(word);
    }
    const context = { ...this.context, input, source: this.script.slice(from, this.#at).trim() };
    const output = runWindows(words, this.isCmd, context);
    for (const target of targets) recordWrite({ ...target, text: output }, context);
    return targets.length ? "" : output;
  }

  #assign(name: string, input: string): string {
    const { shell } = this.context;
    shell.set(name.toLowerCase(), shell.state.nested(() => this.#command(input)).trim().replaceAll("\n", BREAK));
    return "";
  }

  /** After the call operator `&`, which ends the statement before as `&&` does. */
  #isCalled(from: number): boolean {
    return this.script[from - 1] === "&" && this.script[from - 2] !== "&";
  }

  #word(input: string): string {
    const from = this.#at;
    let word = "";
    if (!this.isCmd && this.#match(/~(?=[\\/\s,;|)]|$)/y)) word = variableValue("home", this.context.shell);
    while (this.#at < this.script.length && !/[\s;|&)}>]/.test(this.script[this.#at]!)) word += this.#piece(input);
    if (/\.download(?:string|data)\(/i.test(this.script.slice(from, this.#at))) return DOWNLOAD;
    return word.includes(DOWNLOAD) ? DOWNLOAD : word.replaceAll("*", STAR);
  }

  #piece(input: string): string {
    const variable = this.#variable(input);
    if (variable !== undefined) return variable;
    const character = this.script[this.#at++]!;
    if (character === (this.isCmd ? "^" : "`")) return (this.script[this.#at++] ?? "").trim();
    if (character === '"') return this.#quoted(input);
    if (character === ",") return BREAK;
    if (character === "(" || (character === "{" && !this.isCmd)) return this.#bareGroup(character, input);
    if (this.isCmd) return character;
    if (character === "'") return this.#upTo("'");
    if (character !== "@") return character;
    const quote = this.#match(/(['"])\r?\n/y)?.[1];
    return quote ? this.#upTo(`\n${quote}@`) : this.script[this.#at] === "(" ? "" : character;
  }

  #quoted(input: string): string {
    let text = "";
    while (this.#at < this.script.length && !this.#take('"')) {
      const escaped = !this.isCmd && this.#take("`");
      text += (escaped ? undefined : this.#variable(input)) ?? this.script[this.#at++] ?? "";
    }
    return text;
  }

  #variable(input: string): string | undefined {
    if (this.script[this.#at] !== "%" && (this.isCmd || this.script[this.#at] !== "$")) return undefined;
    if (this.#take("$(")) return this.#group("(", input);
    const [, braced, plain, percent] = this.#match(VARIABLE) ?? [];
    const name = (braced ?? plain ?? (percent && `env:${percent}`))?.toLowerCase();
    if (name !== "_") return name && variableValue(name, this.context.shell);
    this.#match(/\.\w{1,32}/y);
    this.context.shell.state.spend(input.length);
    return input.trim().replaceAll("\n", BREAK) || MAYBE_EMPTY;
  }

  /** Unlike `$(…)`, it is a word of its own even where it touches another. */
  #bareGroup(opener: string, input: string): string {
    const before = /[^\s;|&({,@]@?$/.test(this.script.slice(Math.max(0, this.#at - 3), this.#at - 1));
    const value = this.#group(opener, input);
    const after = /[^\s;|&)}>,.\\/]/.test(this.script[this.#at] ?? "");
    return (before ? BREAK : "") + value + (after ? BREAK : "");
  }

  #group(opener: string, input: string): string {
    return this.statements(input, CLOSERS[opener]).trim().replaceAll("\n", BREAK);
  }

  /** Skips blanks and comments. False at the end of the script. */
  #skipSpace(): boolean {
    for (;;) {
      while (this.#match(/[^\S\n]+|[`^]\r?\n/y));
      if (!this.isCmd && this.#take("<#")) this.#upTo("#>");
      else if (this.isCmd || !this.#match(/#[^\n]*/y)) return this.#at < this.script.length;
    }
  }

  #upTo(end: string): string {
    const found = this.script.indexOf(end, this.#at);
    const text = this.script.slice(this.#at, found < 0 ? undefined : found);
    this.#at += text.length + end.length;
    return text;
  }

  #take(text: string): boolean {
    const isNext = this.script.startsWith(text, this.#at);
    if (isNext) this.#at += text.length;
    return isNext;
  }

  #match(sticky: RegExp): RegExpExecArray | null {
    sticky.lastIndex = this.#at;
    const match = sticky.exec(this.script);
    this.#at += match?.[0].length ?? 0;
    return match;
  }
}
