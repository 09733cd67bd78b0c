// The `scope:` mark that keeps a file out of other projects' conversations.
import type { Project } from "../../state/project.ts";

const HEAD_LENGTH = 16_000;
const OPENING_LINES = 5;

/** From front matter, a YAML file's top level, or a line of its own near the top. None for an unmarked file. */
export function scopesOf(path: string, text: string): string[] {
  const lines = text.slice(0, HEAD_LENGTH).trimStart().split("\n").map((line) => line.trimEnd());
  if (/\.ya?ml$/i.test(path)) return scopesInYaml(lines);
  const end = lines[0] === "---" ? lines.findIndex((line, index) => index > 0 && /^(?:---|\.\.\.)$/.test(line)) : -1;
  if (end > 0) return scopesInYaml(lines.slice(1, end));
  // Outside front matter "Scope: the billing rewrite" is prose, so only single words count.
  const marks = lines.slice(0, OPENING_LINES).map((line) => /^(?:<!-- ?)?scope:(.*)/.exec(line)?.[1]);
  const scopes = listOf(marks.find(Boolean)?.replace(/-->$/, "") ?? "");
  return scopes.some((scope) => scope.includes(" ")) ? [] : scopes;
}

/** A project's scope is its `scope` setting, else its name. */
export function isInScope(scopes: string[], project: Project | undefined): boolean {
  const own = (project?.entry.scope ?? project?.name)?.toLowerCase();
  return scopes.length === 0 || scopes.some((scope) => scope.toLowerCase() === own);
}

// By lines, because a file with broken YAML must still keep its mark.
function scopesInYaml(lines: string[]): string[] {
  const start = lines.findIndex((line) => /^["']?scope["']? ?:/i.test(line));
  if (start < 0) return [];
  const inline = listOf(lines[start]!.slice(lines[start]!.indexOf(":") + 1));
  if (inline.length > 0) return inline;
  const below = lines.slice(start + 1);
  const end = below.findIndex((line) => !/^\s*- /.test(line));
  return below.slice(0, end < 0 ? undefined : end).flatMap((line) => listOf(line.trimStart().slice(2)));
}

function listOf(value: string): string[] {
  return value.split(" #")[0]!.replace(/["'[\]]/g, "").split(",").map((scope) => scope.trim()).filter(Boolean);
}
