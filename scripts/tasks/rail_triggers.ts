// Derives the rail's table of triggers from its rules: ./scripts/deno run -A scripts/tasks/rail_triggers.ts
import { GROUPS } from "../../src/reflexes/guard/rules/groups.ts";
import type { Row } from "../../src/reflexes/guard/rules/rule.ts";
import { wordsIn } from "../../src/reflexes/guard/text.ts";

export async function deriveTriggers(): Promise<string> {
  // The words for each program, group and hint. Undefined when the program counts without any.
  const found = new Map<string, string[] | undefined>();
  for (const [group, load] of Object.entries(GROUPS)) {
    for (const row of (await load()).RULES.flatMap(({ rows }) => rows)) {
      for (const program of wordsIn(row[0])) {
        const [stem = program, ...rest] = wholeWordsIn(program);
        const key = [stem, group, row[2]?.hint?.source ?? ""].join("\t");
        const words = wordsNeeded(row) ?? (rest.length ? rest.slice(0, 1) : undefined);
        const before = found.has(key) ? found.get(key) : [];
        found.set(key, before && words && [...before, ...words]);
      }
    }
  }
  const lines = [...found].map(([key, words]) => {
    const [stem, group, hint] = key.split("\t");
    return [stem, group, [...new Set(words)].sort().join(" "), hint].join("\t").trimEnd();
  });
  return `\n${lines.sort().join("\n")}\n`;
}

/** Words of which every command that fits the row shows one. */
function wordsNeeded([, subcommands, { flags = "" } = {}]: Row): string[] | undefined {
  const bySubcommand = subcommands.split(", ").map((pattern) =>
    wordsIn(pattern).map((choices) => oneWordOfEach(choices.split("|"))).findLast(Boolean)
  );
  if (bySubcommand.every(Boolean)) return bySubcommand.flatMap((words) => words!);
  // A short flag may hide in a cluster.
  return flags && !/(?:^| )-\w(?: |$)/.test(flags) ? oneWordOfEach(wordsIn(flags)) : undefined;
}

function oneWordOfEach(patterns: string[]): string[] | undefined {
  const words = patterns.map((pattern) => wholeWordsIn(pattern).sort((a, b) => b.length - a.length)[0]);
  return words.every(Boolean) ? words as string[] : undefined;
}

/** Runs of letters and digits that no wildcard could lengthen. */
function wholeWordsIn(pattern: string): string[] {
  return pattern.split(/[^a-z0-9*]+/).filter((word) => word && !word.includes("*"));
}

if (import.meta.main) {
  Deno.writeTextFileSync(
    new URL("../../src/reflexes/guard/rules/triggers.ts", import.meta.url),
    "// Generated from the rules by scripts/tasks/rail_triggers.ts. Each line holds the first word of a program's name,\n" +
      "// a group of rules, words of which the command must show one, and a pattern that it must match.\n" +
      `export const TRIGGERS: string = \`${(await deriveTriggers()).replaceAll("\\", "\\\\")}\`;\n`,
  );
}
