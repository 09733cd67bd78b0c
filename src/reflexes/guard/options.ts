// Arguments as getopt reads them: `-rf`, `-uroot`, `--user=root`, `--rec`, `--`.
import { wordsIn } from "./text.ts";

export class Options {
  readonly operands: string[] = [];
  /** How many operands stand before `--`, if there is one. */
  readonly dashesAt: number | undefined;
  readonly #given: [name: string, value: string | undefined][] = [];

  /** `valued` lists the options that take a value. With "leading", options end at the first operand. */
  constructor(args: string[], valued = "", position: "anywhere" | "leading" = "anywhere") {
    const takesValue = new Set(wordsIn(valued));
    let index = 0;
    for (; index < args.length; index++) {
      const word = args[index]!;
      if (word === "--") {
        this.dashesAt = this.operands.length;
        index++;
        break;
      }
      if (word.length < 2 || !word.startsWith("-")) {
        if (position === "leading") break;
        this.operands.push(word);
      } else if (this.#add(word, args[index + 1], takesValue)) index++;
    }
    this.operands = this.operands.concat(args.slice(index));
  }

  has(...names: string[]): boolean {
    return this.#given.some(([given]) => names.some((name) => spells(given, name)));
  }

  values(...names: string[]): string[] {
    return this.#given.flatMap(([given, value]) => names.includes(given) ? value ?? [] : []);
  }

  value(...names: string[]): string | undefined {
    return this.values(...names).at(-1);
  }

  /** True when the option has used up the next word. */
  #add(word: string, next: string | undefined, takesValue: Set<string>): boolean {
    if (word.startsWith("--")) {
      const equals = word.indexOf("=");
      if (equals > 0) this.#given.push([word.slice(0, equals), word.slice(equals + 1)]);
      else this.#given.push([word, takesValue.has(word) ? next : undefined]);
      return takesValue.has(word);
    }
    // A space or a dash ends a cluster of letters: what follows is text, as in `"-v for details"`.
    for (let at = 1; at < word.length && !" -".includes(word[at]!); at++) {
      const name = `-${word[at]}`;
      this.#given.push([name, takesValue.has(name) ? word.slice(at + 1) || next : undefined]);
      if (takesValue.has(name)) return at === word.length - 1;
    }
    return false;
  }
}

// A long option may be cut short, but --force is an option of its own and not a short --force-with-lease.
function spells(given: string, name: string): boolean {
  return given === name || (given.length > 2 && given !== "--force" && name.startsWith(given));
}
