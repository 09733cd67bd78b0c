// The `scope:` mark that keeps a file out of other projects' conversations.
import { withoutPreamble } from "../platform/document.ts";
import { splitFrontMatter, yamlValues } from "../platform/front_matter.ts";
import type { Config } from "./config.ts";
import type { Project } from "./project.ts";

const HEAD_LENGTH = 16_000;
const OPENING_LINES = 5;
/** In any letter case, and inside a comment, a heading, a list item or bold type. */
const MARK = /^(?:<!--|[\s#>*_-])*scopes?[*_\s]*[:：][*_\s]*(.*)/i;

/**
 * From front matter, a YAML file's top level, a comment on top, or a line of its own among the first few. None for an
 * unmarked file. A line that may be only prose counts too: a file left out is reported, and a leak would not be.
 */
export function scopesOf(path: string, text: string): string[] {
  const head = text.slice(0, HEAD_LENGTH);
  const scopesIn = (yaml: string[]) => yamlValues(yaml, /^scopes?$/i).flatMap(listOf);
  if (/\.ya?ml$/i.test(path)) return scopesIn(head.trimStart().split("\n"));
  const { front, body: below } = splitFrontMatter(head);
  const inFrontMatter = scopesIn(front);
  if (inFrontMatter.length > 0) return inFrontMatter;
  const rest = below.join("\n").trim();
  const body = withoutPreamble(rest);
  const comment = rest.slice(0, rest.length - body.length).split("\n");
  const marks = [...comment, ...body.split("\n").filter(Boolean).slice(0, OPENING_LINES)].map((line) =>
    MARK.exec(line)?.[1]
  );
  return listOf(marks.find(Boolean)?.replace(/-->.*|[*_]+$/, "") ?? "");
}

/** A project's scope is its `scope` setting, else its name. */
export function isInScope(scopes: string[], project: Project | undefined): boolean {
  return scopes.length === 0 || (project !== undefined && includes(scopes, project.entry.scope ?? project.name));
}

export function isKnownScope(scopes: string[], { projects }: Config): boolean {
  return Object.entries(projects).some(([name, { scope }]) => includes(scopes, scope ?? name));
}

// "Acme Corp" is the scope of a project named acme-corp.
function includes(scopes: string[], own: string): boolean {
  const comparable = (scope: string) => scope.toLowerCase().replace(/[\s_-]+/g, " ").trim();
  return scopes.map(comparable).includes(comparable(own));
}

function listOf(value: string): string[] {
  return value.split(" #")[0]!.replace(/["'`[\]]/g, "").split(",").map((scope) => scope.trim()).filter(Boolean);
}
