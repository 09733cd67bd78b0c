// For bash 3.2 and later, with or without the bash-completion package.
import { posixCommand } from "../platform/quote.ts";
import { type CommandSpec, type FlagSpec, TOP_FLAGS, type Values } from "./completion_spec.ts";

export function bashCompletion(commands: CommandSpec[]): string {
  const valueArms = commands.flatMap(({ name, flags }) =>
    flags.flatMap((flag) => flag.values ? `    ${name}:--${flag.name}) values=${word(flag.values)} ;;` : [])
  );
  const commandArms = commands.map(({ name, flags, first, later }) =>
    `    ${name}) flags=${flagList(flags)} first=${word(first)} later=${word(later)} ;;`
  );
  return `# Sets values, if this flag of this command takes one.
_rouse_flag() {
  values=
  case $1:$2 in
${valueArms.join("\n")}
  esac
}

_rouse() {
  local current=\${COMP_WORDS[COMP_CWORD]} command=\${COMP_WORDS[1]} flags='' first=:text later=:text values='' word index
  COMPREPLY=()
  [ "$COMP_CWORD" -gt 1 ] || command=
  case $command in
    '') flags=${flagList(TOP_FLAGS)} first=${word(commands.map(({ name }) => name))} ;;
${commandArms.join("\n")}
  esac
  # Bash makes three words of --flag=value.
  [ "$current" != = ] || current=
  for ((index = 2; index < COMP_CWORD; index++)); do
    word=\${COMP_WORDS[index]}
    case $word in
      --) return ;;
      =) ;;
      --*) _rouse_flag "$command" "$word" ;;
      *) if [ -n "$values" ]; then values=; else first=$later; fi ;;
    esac
  done
  if [ -z "$values" ]; then
    case $current in -*) values=$flags ;; *) values=$first ;; esac
  fi
  case $values in
    :text) return ;;
    :folder) set -- -d ;;
    :file) set -- -f ;;
    *) set -- -W "$values" ;;
  esac
  [ $# -gt 1 ] || compopt -o filenames 2>/dev/null
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "$@" -- "$current")
}

complete -F _rouse rouse`;
}

function flagList(flags: FlagSpec[]): string {
  return word(flags.map(({ name }) => `--${name}`));
}

function word(values: Values): string {
  return typeof values === "string" ? `:${values}` : posixCommand([values.join(" ")]);
}
