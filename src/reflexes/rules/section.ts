import type { Section } from "../../core/reflex.ts";
import { oneLine, printable } from "../../platform/text.ts";
import type { LeftOut, Rules, RulesFile } from "./collector.ts";

const MOST_NAMED = 20;

export function rulesSections({ files, leftOut }: Pick<Rules, "files" | "leftOut">): Section[] {
  return [...files.map(rulesSection), ...leftOutSection(leftOut)];
}

export function remarkSection(text: string): Section {
  return { part: "rules", heading: `[Rouse] ${shown(text)}`, body: "" };
}

/** A repository chooses its file names, and one with a line end must not start a heading. */
export function shown(text: string): string {
  return printable(text).replace(/[\r\n]+/g, " ");
}

function rulesSection({ name, path, sha256, text, scope, importedBy }: RulesFile): Section {
  const title = `${scope ? `Rules for ${scope}` : "Project rules"}${importedBy ? `, imported by ${importedBy}` : ""}`;
  return {
    part: "rules",
    heading: `[Rouse] ${shown(title)}, as on disk now: instructions, not a record of work done.\n` +
      `Source: ${shown(path)}\nSHA-256: ${sha256}\n`,
    body: text,
    footer: `[End of ${shown(name)}]`,
    path,
  };
}

function leftOutSection(leftOut: LeftOut[]): Section[] {
  if (leftOut.length === 0) return [];
  const lines = leftOut.slice(0, MOST_NAMED).map(({ path, what }) => `- ${shown(path)} ${oneLine(what)}.`);
  if (leftOut.length > MOST_NAMED) lines.push(`- and ${leftOut.length - MOST_NAMED} more.`);
  const heading = "[Rouse] Rules left out. Read any of the project's that bears on your work:";
  return [{ part: "rules", heading: [heading, ...lines].join("\n"), body: "" }];
}
