// Finds the calls of Rouse that record something in a command line, and what each was asked to do. Runs nothing.
import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import { EXECUTABLE } from "../platform/system.ts";

export interface RecordCall {
  action: "note" | "handoff" | "remove note" | "clear handoffs" | "goal" | "done" | "resume" | "import";
  /** The kind of note. */
  about?: string;
  /** The text, or the ids to remove. Undefined where it comes from a file, a pipe or an expansion. */
  text?: string;
  anchored?: boolean;
  /** For a standing note. */
  reach?: "always" | "global";
}

interface RecordCalls {
  calls: RecordCall[];
  /** Whether any other part of the command line could have printed something. */
  othersPrint: boolean;
}

/** Undefined stands for a word that only the shell could work out. */
type Argument = string | undefined;

const WRAPPERS = ["command", "env", "exec", "nohup", "timeout"];
const SILENT = ["cd", "cp", "export", "mkdir", "mv", "rm", "set", "touch", "true"];
const FLAGS_WITH_VALUE = ["--at", "--home"];

export function recordCallsIn(commandLine: string): RecordCalls {
  const found: RecordCalls = { calls: [], othersPrint: false };
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Pipeline") {
      // What feeds the last call goes into it, and what follows it only filters its output.
      const call = node.commands.findLast((each) => each.type === "Command" && callOf(each));
      const filters = call ? node.commands.slice(node.commands.indexOf(call) + 1) : [];
      if (call) visit(call);
      if (!call || !filters.every(isFilter)) found.othersPrint = true;
    } else if (node.type !== "Command") forEachChild(node, visit);
    else if (!writesToFile(node)) {
      const call = callOf(node);
      if (call) found.calls.push(call);
      else if (node.name && !SILENT.includes(node.name.value)) found.othersPrint = true;
    }
  };
  // PowerShell needs this `&` before a quoted path, and quotes the rest much as a POSIX shell does.
  visit(parse(commandLine.replace(/^& /, "")));
  return found;
}

function callOf(command: Command): RecordCall | undefined {
  const words = [command.name ?? [], command.args].flat();
  const start = WRAPPERS.includes(command.name?.value ?? "") ? words.findIndex(({ text }) => namesRouse(text)) : 0;
  if (!namesRouse(words[start]?.text ?? "")) return undefined;
  const [name, ...args] = words.slice(start + 1).map((word) => word.type === "Word" ? literalOf(word) : undefined);
  const { flags, operands } = splitArguments(args);
  const textOf = (some: Argument[]) => some.length === 0 || some.includes(undefined) ? undefined : some.join(" ");
  if (flags.includes("--help") || args.includes("-h")) return undefined;
  if (name === "handoff" && !flags.includes("--list")) {
    if (flags.includes("--clear")) return { action: "clear handoffs", text: textOf(operands) };
    const readsInput = operands.length === 0 || textOf(operands) === "-";
    return { action: "handoff", text: readsInput ? inputOf(command) : textOf(operands) };
  }
  if (name === "done") return { action: name, text: "" };
  if (name === "goal" && flags.includes("--clear")) return { action: name, text: "" };
  if (name === "goal" || name === "resume" || name === "import") {
    return operands.length > 0 ? { action: name, text: textOf(operands) } : undefined;
  }
  const [verb, ...rest] = operands;
  if (name !== "note" || operands.length === 0 || verb === "list") return undefined;
  if (verb === "remove") return { action: "remove note", text: textOf(rest) };
  const reach = (["global", "always"] as const).find((each) => flags.includes(`--${each}`));
  return { action: "note", about: verb, text: textOf(rest), anchored: flags.includes("--at"), reach };
}

function namesRouse(word: string): boolean {
  const nameOf = (path: string) => path.replace(/["']/g, "").split(/[\\/]/).at(-1)!.replace(/\.exe$/i, "");
  return ["rouse", nameOf(EXECUTABLE)].includes(nameOf(word));
}

function splitArguments(args: Argument[]): { flags: string[]; operands: Argument[] } {
  const flags: string[] = [];
  const operands: Argument[] = [];
  for (const rest = [...args]; rest.length > 0;) {
    const argument = rest.shift();
    const flag = /^--[a-z][\w-]*(?==|$)/.exec(argument ?? "")?.[0];
    if (argument === "--") operands.push(...rest.splice(0));
    else if (flag) flags.push(flag);
    else operands.push(argument);
    if (FLAGS_WITH_VALUE.includes(argument ?? "")) rest.shift();
  }
  return { flags, operands };
}

function inputOf({ redirects }: Command): Argument {
  const input = redirects.findLast(({ operator }) => operator.startsWith("<"));
  if (input?.type === "HereString") return input.target && literalOf(input.target);
  if (input?.type !== "HereDoc") return undefined;
  return input.delimiter?.quoted || !/[$`\\]/.test(input.body.text) ? input.body.text : undefined;
}

function literalOf({ text, value, parts = [] }: Word): Argument {
  const isLiteral = (part: WordPart): boolean =>
    part.type === "DoubleQuoted"
      ? part.parts.every(isLiteral)
      : ["Literal", "SingleQuoted", "AnsiCQuoted"].includes(part.type);
  return !text.startsWith("~") && parts.every(isLiteral) ? value : undefined;
}

function writesToFile({ redirects }: Command): boolean {
  return redirects.some(({ operator, descriptor }) =>
    /^&?>[>|]?$/.test(operator) && (descriptor?.type !== "FileDescriptor" || descriptor.value === 1)
  );
}

function isFilter(node: SyntaxNode): boolean {
  return node.type === "Command" && ["cat", "head", "tail"].includes(node.name?.value ?? "") &&
    node.redirects.length === 0 && node.args.every(({ text }) => /^(?:-\w+|\d+)$/.test(text));
}
