// From a parsed word to the words that the program would get.
import { parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import type { CommandExpansionPart, ParameterExpansionPart, ProcessSubstitutionPart } from "unbash";
import { BREAK, isKnown, MAYBE_EMPTY, SOME_NAME, STAR } from "../text.ts";
import type { Shell, ShellContext } from "./state.ts";

export interface Expanding extends ShellContext {
  /** Follows the commands in a node, and returns what they would print. */
  follow(node: SyntaxNode, context: ShellContext): string;
}

export function expandWord(word: Word, context: Expanding): string[] {
  const alternatives = braceAlternatives(word);
  if (alternatives) {
    return context.shell.state.nested(() => alternatives.flatMap((text) => expandSource(text, context)));
  }
  const fields = joined(word, context, false).split(BREAK).filter(Boolean);
  return fields.length === 0 && /["']/.test(word.text) ? [""] : fields;
}

/** As in an assignment or a here-string: one text, with no splitting. */
export function expandText(word: Word | undefined, context: Expanding): string {
  return word ? joined(word, context, true).replaceAll(BREAK, " ") : "";
}

export function expandParts(parts: readonly WordPart[], context: Expanding, quoted: boolean): string {
  return parts.map((part) => expandPart(part, context, quoted)).join("");
}

function joined(word: Word, context: Expanding, quoted: boolean): string {
  // Whoever writes C:\Users means that folder, though a POSIX shell would drop the backslashes.
  if (word.text[1] === ":" && /^[a-z]:\\/i.test(word.text)) return word.text.replaceAll("*", STAR);
  const text = word.parts ? expandParts(word.parts, context, quoted) : word.value;
  const tilde = word.text.startsWith("~") && /^~([\w.+-]*)(?=\/|$)/.exec(word.text);
  return tilde ? homeOf(tilde[1]!, context.shell) + text.slice(tilde[0].length) : text;
}

function homeOf(name: string, shell: Shell): string {
  if (name === "" || name === shell.state.environment.user) return shell.get("HOME");
  if (name === "+" || name === "-") return shell.get(name === "+" ? "PWD" : "OLDPWD");
  return name === "root" ? "/root" : `/home/${name}`;
}

function expandPart(part: WordPart, context: Expanding, quoted: boolean): string {
  const { shell, follow } = context;
  const split = (value: string) => quoted ? value : value.replace(/[ \t\n\0]+/g, BREAK).replaceAll("*", STAR);
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, context, true);
    case "Glob":
      return part.kind === "star" && !quoted ? STAR : part.text;
    case "ExtendedGlob":
      return part.operator === "!" ? STAR : part.text;
    case "BraceExpansion":
      return quoted ? part.text : SOME_NAME;
    case "SimpleExpansion":
      return split(shell.get(part.text.slice(1)));
    case "ParameterExpansion":
      return split(shell.state.nested(() => parameterValue(part, context)));
    case "ArithmeticExpansion":
      follow(part, context);
      return SOME_NAME;
    case "CommandExpansion":
      return split(substituted(part, context).trimEnd());
    case "ProcessSubstitution": {
      const text = substituted(part, context);
      const path = `/dev/fd/${63 + shell.state.files.size}`;
      shell.state.files.set(path, text);
      return path;
    }
    default:
      return part.value;
  }
}

function substituted(part: CommandExpansionPart | ProcessSubstitutionPart, context: Expanding): string {
  context.shell.state.spend(4 * part.text.length); // The parser scans this text again at each level.
  return part.script ? context.follow(part.script, { ...context, shell: context.shell.subshell() }) : MAYBE_EMPTY;
}

function parameterValue({ parameter, prefix, index, operation }: ParameterExpansionPart, context: Expanding): string {
  if (prefix) return prefix === "#" ? SOME_NAME : MAYBE_EMPTY;
  const whole = context.shell.get(parameter);
  const value = index && /^\d+$/.test(index.text) ? whole.split(BREAK)[Number(index.text)] ?? "" : whole;
  if (!operation) return value;
  const isSet = value !== "" && value !== MAYBE_EMPTY;
  if (operation.type === "Default") {
    const operand = expandText(operation.operand, context);
    if (operation.operator.endsWith("+")) return value && operand;
    if (isSet) return value;
    const fallback = operation.operator.endsWith("?") ? SOME_NAME : operand || MAYBE_EMPTY;
    if (/[=?]/.test(operation.operator)) context.shell.set(parameter, fallback);
    return fallback;
  }
  if (operation.type === "Remove" && operation.operator === "%" && isKnown(value)) {
    if (operation.operand.text === "/") return value.replace(/\/$/, "");
    if (operation.operand.text === "/*" && value.includes("/")) return value.slice(0, value.lastIndexOf("/"));
  }
  context.follow(operation, context);
  return isSet ? SOME_NAME : MAYBE_EMPTY;
}

/** The word's text once for each item of its first `{a,b}`. */
function braceAlternatives({ parts = [] }: Word): string[] | undefined {
  const at = parts.findIndex(({ type, text }) => type === "BraceExpansion" && text.includes(","));
  if (at < 0) return undefined;
  const textOf = (some: readonly WordPart[]) => some.map(({ text }) => text).join("");
  const items = [""];
  let depth = 0;
  for (const character of parts[at]!.text.slice(1, -1)) {
    depth += character === "{" ? 1 : character === "}" ? -1 : 0;
    if (character === "," && depth === 0) items.push("");
    else items[items.length - 1] += character;
  }
  const [before, after] = [textOf(parts.slice(0, at)), textOf(parts.slice(at + 1))];
  return items.map((item) => before + item + after);
}

function expandSource(text: string, context: Expanding): string[] {
  const source = `: ${text}`;
  context.shell.state.spend(50 * source.length);
  const command = parse(source).commands[0]?.command;
  const [word] = command?.type === "Command" ? command.args : [];
  return word?.type === "Word" ? expandWord(word, { ...context, source }) : [];
}
