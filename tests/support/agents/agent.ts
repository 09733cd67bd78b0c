// What every simulated host offers to the shared scenarios. Each fires the entries that `install` wrote, in the order
// in which the real host would, and reads their answers by that host's rules. Commands are data and are never run.
import { assertEquals } from "@std/assert";
import { dirname, IS_WINDOWS } from "../../../src/platform/path.ts";
import { splitCommand } from "../../../src/platform/quote.ts";
import { runProcess } from "../lab.ts";

/**
 * A subclass has `submit(text)`, which says whether the prompt was refused; `beforeShell(command)` and
 * `beforeEdit(path)`, which give "deny", "ask" or undefined; `ran(command, output, code)`, `edited(path)` and
 * `reply(text)`, which record; and `compact()`.
 */
export class Agent {
  /** The texts from Rouse that have reached the model since the last turn. */
  heard = [];
  id = crypto.randomUUID();

  constructor(lab, cwd = lab.project) {
    Object.assign(this, { lab, cwd });
  }

  /** A prompt, some work and a reply. Returns what the model was newly told by its last request. */
  async turn(prompt, { work = () => this.ran("ls", "AGENTS.md"), reply = "Done." } = {}) {
    if (!await this.submit(prompt)) {
      await work();
      await this.reply(reply);
    }
    return this.heard.splice(0).join("\n");
  }

  hear(text) {
    if (text) this.heard.push(text);
  }

  /** The answer of each entry, undefined where it printed nothing. */
  run(entries, payload, cwd = this.cwd) {
    return Promise.all(entries.map(async ({ command }) => {
      const argv = this.hasShell && !IS_WINDOWS ? ["/bin/sh", "-c", command] : splitCommand(command);
      const done = await runProcess(argv, { cwd, env: this.lab.env, stdin: JSON.stringify(payload) });
      assertEquals([done.code, done.stderr], [0, ""]);
      return done.stdout ? JSON.parse(done.stdout) : undefined;
    }));
  }

  append(...records) {
    Deno.mkdirSync(dirname(this.transcript), { recursive: true });
    const lines = records.map((record) => `${JSON.stringify(record)}\n`);
    Deno.writeTextFileSync(this.transcript, lines.join(""), { append: true });
  }
}

/** The entries of a hook list whose matcher takes this tool. */
export function matching(list = [], tool = "") {
  return list.filter(({ matcher }) => !matcher || new RegExp(`^(?:${matcher})$`).test(tool))
    .flatMap((item) => item.hooks ?? [item]);
}
