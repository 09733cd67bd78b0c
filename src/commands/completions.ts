import type { Command } from "../cli/command.ts";
import { UsageError } from "../platform/errors.ts";
import { bashCompletion } from "../cli/complete_bash.ts";
import { fishCompletion } from "../cli/complete_fish.ts";
import { zshCompletion } from "../cli/complete_zsh.ts";
import { commandSpecs } from "../cli/completion_spec.ts";
import { print } from "../cli/output.ts";
import { didYouMean } from "../platform/suggest.ts";

const SCRIPTS = { bash: bashCompletion, zsh: zshCompletion, fish: fishCompletion };
const SHELLS = Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[];

export const command: Command = {
  summary: "Print the completion script for bash, zsh or fish",
  operands: "SHELL",
  operandChoices: SHELLS,
  examples: [
    ['eval "$(rouse completions bash)"', "In ~/.bashrc"],
    ['eval "$(rouse completions zsh)"', "In ~/.zshrc, after compinit"],
    ["rouse completions fish | source", "In ~/.config/fish/config.fish"],
  ],

  async run({ words, commands }) {
    const shell = SHELLS.find((name) => name === words[0]);
    if (!shell || words.length > 1) {
      throw new UsageError(`Name one shell: ${SHELLS.join(", ")}.${shell ? "" : didYouMean(words[0] ?? "", SHELLS)}`);
    }
    print(SCRIPTS[shell](commandSpecs(await commands())));
  },
};
