// Works both when sourced and as a file named _rouse on fpath.
import { posixCommand } from "../platform/quote.ts";
import { type CommandSpec, type FlagSpec, TOP_FLAGS, type Values } from "./completion_spec.ts";

export function zshCompletion(commands: CommandSpec[]): string {
  const arms = commands.map(({ name, flags, first, later }) => {
    const specs = [...flags.map(flagSpec), `1: :${action(first)}`, `*: :${action(later)}`];
    return `    ${name})\n      _arguments -S \\\n${
      specs.map((spec) => `        ${posixCommand([spec])}`).join(" \\\n")
    } ;;`;
  });
  return `#compdef rouse

_rouse() {
  if (( CURRENT == 2 )); then
    local -a entries=(
${commands.map(({ name, summary }) => `      ${posixCommand([`${name}:${summary}`])}`).join("\n")}
    )
    [[ $PREFIX != -* ]] || entries=(${posixCommand(TOP_FLAGS.map(({ name, about }) => `--${name}:${about}`))})
    _describe command entries
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
${arms.join("\n")}
  esac
}

if [[ $funcstack[1] == _rouse ]]; then _rouse "$@"; else compdef _rouse rouse; fi`;
}

function flagSpec({ name, about, repeats, values }: FlagSpec): string {
  const described = `[${about.replace(/[\\[\]:]/g, "\\$&")}]`;
  return `${repeats ? "*" : ""}--${name}${values ? `=${described}:${name}:${action(values)}` : described}`;
}

function action(values: Values): string {
  return typeof values === "string"
    ? { folder: "_files -/", file: "_files", text: " " }[values]
    : `(${values.join(" ")})`;
}
