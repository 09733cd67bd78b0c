// What a shell command is for, as far as its words tell.

/** One program in a command line. */
export interface CommandStep {
  /** Without wrappers, redirections and what it is piped into. The first is the program's bare name. */
  words: string[];
  /** The name of the folder that an earlier `cd` went to. */
  folder?: string;
  isPiped: boolean;
  /** Whether it is piped into something that picks lines. */
  isFiltered: boolean;
}

const WRAPPER =
  /^(?:\(|\w{1,64}=\S{0,500} |(?:sudo|time|env|npx|bunx|nice|do|then|timeout \S{1,8}|(?:uv|poetry|pipenv) run|(?:bundle|pnpm|mise) exec(?: --)?|(?:\S{0,200}\/)?python[\d.]{0,5} -m) )+/;
const SHIPS = /^(?:git (?:-C \S+ )?(?:commit|push)|gh pr (?:create|merge)|glab mr (?:create|merge)|jj commit)(?: |$)/;
const UNDOES =
  /^(?:git (?:revert|restore|reset|checkout (?:\S{1,80} )?(?:--|\.|\S{1,200}\.\w{1,8}(?: |$))|(?:rebase|merge|cherry-pick) --abort)|\S{1,40} (?:\S{1,40} )?(?:remove|uninstall|rollback|undo)(?: |$))/;

/** A script on one line, without the text of its heredocs. */
export function flatten(script: string): string {
  const lines: string[] = [];
  let terminator: string | undefined;
  for (const line of script.replaceAll("\\\n", " ").split("\n")) {
    if (terminator === undefined) {
      if (line.trim()) lines.push(line.trim());
      terminator = /<<-? ?["']?(\w+)/.exec(line)?.[1];
    } else if (line.trim() === terminator) terminator = undefined;
  }
  return lines.join("; ");
}

export function stepsOf(command: string): CommandStep[] {
  let folder: string | undefined;
  // Separators inside quotes are text.
  const line = flatten(command).replace(/"[^"]{0,2000}"|'[^']{0,2000}'/g, (quoted) => quoted.replace(/[|;&]/g, "_"));
  return line.split(/&&|\|\||;/).flatMap((step) => {
    const [own = "", ...filters] = step.split("|");
    const [program = "", ...rest] = own.trim().replace(WRAPPER, "").split(/\s+/)
      .filter((word) => !/^\d?[<>]/.test(word)).map((word) => word.replace(/^["']|["')]$/g, ""));
    if (program === "cd") folder = rest[0]?.replace(/\/$/, "").split("/").at(-1);
    const words = [program.split(/[\\/]/).at(-1)!.replace(/\.(?:exe|cmd)$/, ""), ...rest];
    const isFiltered = filters.some((filter) => /^&? *(?:[ef]?grep|rg|sed|awk) /.test(filter));
    return program && program !== "cd" ? [{ words, folder, isPiped: filters.length > 0, isFiltered }] : [];
  });
}

/** Whether it commits, pushes or opens a pull request. */
export function shipsWork(steps: CommandStep[]): boolean {
  return steps.some(({ words }) => SHIPS.test(words.join(" ")));
}

export function undoesWork(steps: CommandStep[]): boolean {
  return steps.some(({ words }) => UNDOES.test(words.join(" ")));
}

/** The files that it deletes, and those that it moves with their new names. */
export function removalsOf(steps: CommandStep[]): { name: string; newName?: string }[] {
  return steps.flatMap(({ words }) => {
    const [verb, ...rest] = words[0] === "git" ? words.slice(1) : words;
    const names = rest.filter((word) => !word.startsWith("-")).map((word) => word.replace(/^\.\//, ""));
    if (verb === "rm" && !rest.includes("--cached")) return names.map((name) => ({ name }));
    const newName = names.length === 2 && /[^/.]\.\w+$/.test(names[1]!) ? names[1] : undefined;
    return verb === "mv" ? names.slice(0, -1).map((name) => ({ name, newName })) : [];
  });
}
