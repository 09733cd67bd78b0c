// Each script goes to the real shell. A shell that is not installed shows as an ignored test.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { loadCommands } from "../../src/commands/table.ts";
import { labTest, runProcess } from "../support/lab.ts";
import { labTestWith, POSIX, program } from "../support/programs.ts";

// Each driver loads the script in its first argument, then prints what is offered for each later one, and "==".
const DRIVERS = {
  bash: `. "$1"; shift
    for line; do
      read -ra COMP_WORDS <<<"\${line//=/ = }"
      [[ $line != *' ' ]] || COMP_WORDS+=('')
      COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
      $(complete -p rouse | cut -d' ' -f3)
      printf '%s\\n' "\${COMPREPLY[@]}" ==
    done`,
  fish: `source $argv[1]
    for line in $argv[2..]; complete -C $line | string replace -r '\\t.*' ''; echo ==; end`,
  // Zsh completes only in a terminal, so a second zsh runs in one and notes each match that the script adds.
  zsh: `export SCRIPT=$1 FOUND=$HOME/found; shift
    print -r -- '
      autoload -U compinit; compinit -u -D; eval "$(<$SCRIPT)"
      compadd() {
        if (( ! \${@[(I)-[OAD]]} )); then local -a all; builtin compadd -O all "$@"; print -rl -- $all >>$FOUND; fi
        builtin compadd "$@"
      }
      offer() { zle complete-word; print "==" >>$FOUND; BUFFER=; print -n answered }
      unsetopt autolist; zle -N offer; bindkey "^I" offer; PS1=ready TMOUT=30' >$HOME/.zshrc
    zmodload zsh/zpty; zpty inner zsh -d -i; zpty -r inner screen '*ready*'
    for line; do zpty -wn inner "$line"$'\\t'; zpty -r inner screen '*answered*'; done
    zpty -d inner; cat $FOUND`,
};

const CASES = {
  "rouse unin": ["uninstall"],
  "rouse --v": ["--version"],
  "rouse install --dr": ["--dry-run"],
  "rouse install cod": ["codex"],
  "rouse install codex --dry-run cla": ["claude-code"],
  "rouse install --only cod": [],
  "rouse rules --format ": ["json", "markdown"],
  "rouse rules --format=j": ["json"],
  "rouse rules --project su": ["sub folder"],
  "rouse completions --home x ": ["bash", "fish", "zsh"],
  "rouse completions bash z": [],
  "rouse guard -- --h": [],
  "rouse wor": [],
};

for (const [shell, driver] of Object.entries(DRIVERS)) {
  const name = `${shell} completes every command and flag of the table, and their values`;
  labTestWith(POSIX.found ? program(shell) : POSIX, name, async (lab, path) => {
    lab.write("project/sub folder/file", "");
    lab.write("project/summary.txt", "");
    const script = lab.write("script", (await lab.rouse(["completions", shell])).stdout);
    const commands = await loadCommands();
    const lines = [...Object.keys(CASES), "rouse ", ...commands.map(([command]) => `rouse ${command} --`)];
    const argv = [path, lab.write("driver", driver), script, ...lines];
    const { stdout, stderr } = await runProcess(argv, { cwd: lab.project, env: { ...lab.env, TERM: "xterm" } });
    assertEquals(stderr, "");
    const offers = stdout.split("==\n").map((block) =>
      [...new Set(block.split("\n").map((word) => word.replace(/^--\w+=(?=.)|[=/]$|\\/g, "")))].filter(Boolean).sort()
    );
    const offered = (line) => offers[lines.indexOf(line)];

    for (const [line, expected] of Object.entries(CASES)) assertEquals([line, offered(line)], [line, expected]);
    assertEquals(offered("rouse "), commands.map(([command]) => command).sort());
    for (const [command, { flags = {} }] of commands) {
      assertEquals(
        offered(`rouse ${command} --`),
        [...Object.keys(flags), "help", "home"].map((flag) => `--${flag}`).sort(),
      );
    }
  });
}

labTest("an unknown shell is bad usage", async (lab) => {
  const { code, stdout, stderr } = await lab.rouse(["completions", "zhs"]);
  assert(code === 2 && stdout === "");
  assertStringIncludes(stderr, "Did you mean zsh?");
});
