// The user's own `allow`, `ask` and `deny` entries: commands in which `*` stands for any text within a word.
import { splitCommand } from "../../platform/quote.ts";
import type { Invocation } from "./invocation.ts";
import { display, fitsPattern, isKnown, programName } from "./text.ts";

export class UserRule {
  readonly #program: string;
  readonly #words: string[];

  constructor(text: string, home: string | undefined) {
    const [program = "", ...words] = splitCommand(text.trim());
    this.#program = programName(program);
    this.#words = words.map((word) => home ? word.replace(/^(?:~|\$HOME)(?=\/|$)/, () => home) : word);
  }

  /** Loosely, for `ask` and `deny`: the entry's words appear in this order, with any others between and after. */
  catches(invocation: Invocation): boolean {
    if (!this.#names(invocation)) return false;
    let found = 0;
    for (const word of invocation.args) {
      if (found < this.#words.length && fitsPattern(this.#words[found]!, display(word))) found++;
    }
    return this.#words.slice(found).every((word) => word === "*");
  }

  /** Strictly, for `allow`: word for word, and more words only after a lone `*`. */
  covers(invocation: Invocation): boolean {
    const isOpen = this.#words.at(-1) === "*";
    const patterns = isOpen ? this.#words.slice(0, -1) : this.#words;
    if (!this.#names(invocation) || (!isOpen && invocation.args.length !== patterns.length)) return false;
    return patterns.every((pattern, index) => {
      const word = invocation.args[index];
      // A wildcard must not lead out of the folder that the entry names.
      if (word === undefined || !isKnown(word) || (word !== pattern && word.split("/").includes(".."))) return false;
      return fitsPattern(pattern, display(word));
    });
  }

  #names({ program }: Invocation): boolean {
    return program !== "" && fitsPattern(this.#program, program);
  }
}
