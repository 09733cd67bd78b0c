// Follows a parsed script the way a POSIX shell would run it, taking every branch.
import { type AndOr, type Assignment, type Command, forEachChild, parse } from "unbash";
import type { Redirection, SyntaxNode, Word } from "unbash";
import { BREAK, fieldsIn, MAYBE_EMPTY, programName } from "../text.ts";
import { isWindowsLine, WINDOWS_SHELLS } from "../windows/recognise.ts";
import { type Expanding, expandParts, expandText, expandWord } from "./expand.ts";
import { recordWrite, run } from "./run.ts";
import { readScript, type Shell, type ShellContext } from "./state.ts";

const DECLARES = ["export", "declare", "typeset", "local", "readonly"];

export function readPosix(source: string, context: ShellContext): string {
  const { invocations, malformed } = context.shell.state;
  const [countBefore, malformedBefore, cwd] = [invocations.length, malformed.length, context.shell.cwd];
  const output = follow(parse(source), { ...context, source });
  // Agents on Windows put PowerShell and cmd into the same tool, and there a backslash or a `$` means something else.
  if (!isWindowsLine(source, invocations.slice(countBefore), malformed.length > malformedBefore)) return output;
  invocations.length = countBefore;
  malformed.length = malformedBefore;
  context.shell.cwd = cwd;
  return readScript("powershell", source, context);
}

function follow(node: SyntaxNode, context: ShellContext): string {
  if (node.type === "Statement" && !node.background) return follow(node.command, context);
  return context.shell.state.nested(() => followNode(node, { ...context, follow }));
}

function followNode(node: SyntaxNode, context: Expanding): string {
  const { shell } = context;
  switch (node.type) {
    case "Script": {
      const source = node.source ?? context.source;
      if (node.errors?.length) shell.state.malformed.push(source.slice(node.pos, node.end) || source);
      return followChildren(node, { ...context, source });
    }
    case "Command":
      return followCommand(node, context);
    case "Pipeline":
      return node.commands.reduce(
        (input, command) =>
          follow(command, { ...context, input, shell: node.commands.length > 1 ? shell.subshell() : shell }),
        context.input,
      );
    case "AndOr":
      return followChain(node, context);
    case "Statement":
    case "Subshell":
    case "Coproc":
      return followChildren(node, { ...context, shell: shell.subshell() });
    case "Redirected":
      return redirected(node, context, (inner) => follow(node.command, inner));
    case "For":
    case "Select": {
      const values = node.wordlist?.flatMap((word) => expandWord(word, context)) ?? [shell.get("@")];
      return (values.length ? values : [MAYBE_EMPTY]).map((value) => {
        shell.set(node.name.value, value);
        return follow(node.body, context);
      }).join("");
    }
    case "Function":
      shell.functions.set(node.name.value, { node, source: context.source });
      return "";
    case "Word":
      expandText(node, context);
      return "";
    default:
      return followChildren(node, context);
  }
}

function followChildren(node: SyntaxNode, context: ShellContext): string {
  let output = "";
  forEachChild(node, (child) => output += follow(child, context));
  return output;
}

// What follows `cd x ||` runs where the shell was before, and what follows that where `cd` led.
function followChain({ commands, operators }: AndOr, context: ShellContext): string {
  const { shell } = context;
  let previous = shell.cwd;
  let output = "";
  commands.forEach((command, index) => {
    const reached = shell.cwd;
    const isFallback = operators[index - 1] === "||";
    const goesBack = isFallback && reached !== previous;
    if (goesBack) shell.cwd = previous;
    const printed = follow(command, context);
    if (!isFallback || output === "" || output === MAYBE_EMPTY) output += printed;
    if (goesBack) shell.cwd = reached;
    previous = reached;
  });
  return output;
}

function followCommand(node: Command, context: Expanding): string {
  const { shell } = context;
  const name = node.name?.value ?? "";
  const source = context.source.slice(node.pos, node.end);
  const words = node.name ? expandWord(node.name, context) : [];
  const forWindows = WINDOWS_SHELLS.includes(programName(name));
  const args = node.args.flatMap((argument) => {
    if (argument.type === "Word") return forWindows ? asWritten(argument) : expandWord(argument, context);
    if (DECLARES.includes(name)) assign(argument, context, shell);
    return DECLARES.includes(name) ? argument.name : `${argument.name}=${valueOf(argument, context)}`;
  });
  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  // `HOME=x command` changes neither this command's own words nor the commands after it.
  const scope = node.name && assignments.length ? shell.subshell() : shell;
  for (const assignment of assignments) {
    assign(assignment, { ...context, shell: scope }, scope);
    if (node.name) scope.export(assignment.name);
  }
  return redirected(node, context, (inner) => {
    const called = { ...inner, shell: name === "read" ? shell : scope, source };
    const output = shell.functions.has(name) ? callFunction(name, args, called) : run([...words, ...args], called);
    shell.cwd = called.shell.cwd;
    return output;
  });
}

// `$env:USERPROFILE` and `C:\` are meant for the Windows shell, whatever this one would make of them.
function asWritten(word: Word): string[] {
  return /["']/.test(word.text) ? [word.value] : fieldsIn(word.text);
}

function assign(assignment: Assignment, context: Expanding, shell: Shell): void {
  const isList = assignment.value.type === "ArrayValue";
  const before = assignment.append ? shell.get(assignment.name) + (isList ? BREAK : "") : "";
  shell.set(assignment.name, before + valueOf(assignment, context));
}

function valueOf({ value }: Assignment, context: Expanding): string {
  if (value.type === "Word") return expandText(value, context);
  return value.elements.flatMap((word) => expandWord(word, context)).join(BREAK);
}

function callFunction(name: string, args: string[], context: ShellContext): string {
  const { shell } = context;
  const definition = shell.functions.get(name)!;
  const outer = shell.get("@").split(BREAK);
  shell.functions.delete(name); // One pass through a recursive function shows all that it can do.
  shell.setArguments(args);
  const output = follow(definition.node.body, { ...context, source: definition.source });
  shell.setArguments(outer);
  shell.functions.set(name, definition);
  return output;
}

function redirected(
  node: { redirects: readonly Redirection[]; pos: number; end: number },
  context: Expanding,
  body: (context: ShellContext) => string,
): string {
  let { input } = context;
  const targets: { path: string; appends: boolean; isOutput: boolean }[] = [];
  for (const redirect of node.redirects) {
    if (redirect.type === "HereDoc") {
      input = redirect.body.parts ? expandParts(redirect.body.parts, context, true) : redirect.body.text;
      continue;
    }
    const path = expandText(redirect.target, context);
    if (redirect.type === "HereString") input = `${path}\n`;
    else if (redirect.operator === "<") input = context.shell.fileText(path);
    else if (redirect.operator.includes(">") && !(redirect.operator === ">&" && /^[\d-]+$/.test(path))) {
      const isOutput = redirect.descriptor?.type !== "FileDescriptor" || redirect.descriptor.value === 1;
      targets.push({ path, appends: redirect.operator.endsWith(">>"), isOutput });
    }
  }
  const output = body({ ...context, input });
  const written = { ...context, source: context.source.slice(node.pos, node.end) };
  for (const { isOutput, ...target } of targets) recordWrite({ ...target, text: isOutput ? output : "" }, written);
  return targets.some(({ isOutput }) => isOutput) ? "" : output;
}
