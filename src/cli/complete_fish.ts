import { type CommandSpec, type FlagSpec, TOP_FLAGS, type Values } from "./completion_spec.ts";

// Fish's own test for a subcommand also matches operands, such as the "wake" in `rouse install --only wake`.
const PREAMBLE =
  `# True at the command's name, or at an operand of the command given: "first" or "later", if that is given too.
function __rouse_at --argument-names command place
    set -l words (commandline -opc)
    test "$words[2]" = "$command"; and not contains -- -- $words; or return 1
    test -n "$place"; or return 0
    set -l found first
    set -l previous
    for word in $words[3..]
        string match -q -- '--*' $word; or contains -- "$previous" $argv[3..]; or set found later
        set previous $word
    end
    test $found = $place
end

complete -c rouse -e
complete -c rouse -f`;

export function fishCompletion(commands: CommandSpec[]): string {
  const line = (condition: string, options: string) =>
    `complete -c rouse -n ${quote(`__rouse_at ${condition}`)} ${options}`;
  return [
    PREAMBLE,
    ...TOP_FLAGS.map((flag) => line('""', flagOptions(flag))),
    ...commands.flatMap(({ name, summary, flags, ...operands }) => {
      const withValues = flags.flatMap((flag) => flag.values ? `--${flag.name}` : []).join(" ");
      return [
        line('""', `-a ${name} -d ${quote(summary)}`),
        ...flags.map((flag) => line(name, flagOptions(flag))),
        ...(["first", "later"] as const).filter((place) => operands[place] !== "text")
          .map((place) => line(`${name} ${place} ${withValues}`, offer(operands[place]))),
      ];
    }),
  ].join("\n");
}

function flagOptions({ name, about, values }: FlagSpec): string {
  return `-l ${name}${values ? ` -r ${offer(values)}` : ""} -d ${quote(about)}`;
}

function offer(values: Values): string {
  if (typeof values !== "string") return `-f -a ${quote(values.join(" "))}`;
  return { folder: "-f -a '(__fish_complete_directories)'", file: "-F", text: "-f" }[values];
}

function quote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
