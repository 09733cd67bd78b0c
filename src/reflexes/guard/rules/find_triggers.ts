// Looks programs up in the table of triggers. It stays one string, because that costs nothing to compile.
import { TRIGGERS } from "./triggers.ts";

export function wordsShown(text: string): Set<string> {
  return new Set(text.split(/[^a-z0-9]+/));
}

/** The words that may name a program. For a long text it is quicker to go through the table than to search it for each. */
export function stemsAmong(shown: Set<string>): Iterable<string> {
  if (shown.size < 200) return shown;
  return new Set(TRIGGERS.match(/^\S+/gm)!.filter((stem) => shown.has(stem)));
}

/** The groups with a rule that one of these programs may break. A stem is the first word in a program's name. */
export function groupsTriggeredBy(stems: Iterable<string>, text: string, shown: () => Set<string>): string[] {
  const groups: string[] = [];
  for (const stem of stems) {
    const start = `\n${stem}\t`;
    for (let at = TRIGGERS.indexOf(start); at >= 0; at = TRIGGERS.indexOf(start, at + 1)) {
      const [, group = "", words, hint] = TRIGGERS.slice(at + 1, TRIGGERS.indexOf("\n", at + 1)).split("\t");
      const present = words ? shown() : undefined;
      if (present && !words!.split(" ").some((word) => present.has(word))) continue;
      if (!hint || new RegExp(hint).test(text)) groups.push(group);
    }
  }
  return groups;
}
