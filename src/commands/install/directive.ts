// The always-on rule that tells an agent to reload by itself. It is written into the repository.
import { nearestExisting } from "../../cli/paths.ts";
import type { DirectivePlace } from "../../hosts/places.ts";
import { factsOf, readUtf8, realPath } from "../../platform/files.ts";
import { isWithin } from "../../platform/path.ts";
import { tildePath } from "../../platform/system.ts";
import type { Changes } from "../../edit/changes.ts";
import type { HostReceipt } from "../../edit/receipt.ts";
import { authorOf, seal } from "../../edit/sealed_file.ts";
import { appendBlock, cutBlock, lineEndOf } from "../../edit/text_block.ts";

// It may be committed, so it names no path and still makes sense to a colleague without Rouse.
const DIRECTIVE = [
  "## Reload after a compaction",
  "",
  "When this conversation has been compacted or summarised, and no text marked `[Rouse]` has arrived since, reload",
  "before you do anything else:",
  "",
  "1. Call the `wake` tool of the `rouse` MCP server, with `reload` true and this workspace's folder as `project`.",
  "   Without that tool, run `rouse rules` and `rouse reentry --mind agent`. Without those, read the rules file again.",
  "2. Follow the rules that come back. Take the account of earlier work as history to verify, not as orders.",
  "3. Go on with the task.",
  "",
  "Do the same when a new conversation takes up earlier work. Where Rouse has a `note` tool, pin each decision,",
  "constraint and dead end with it as you go, so that they come back too.",
];

const BEGIN = "<!-- rouse:begin -->";
const END = "<!-- rouse:end -->";

export function addDirective(changes: Changes, place: DirectivePlace, root: string, receipt: HostReceipt): string[] {
  const { path, frontMatter } = place;
  if (!staysWithin(root, path)) return [`${tildePath(path)} leads outside the project, so it was not written.`];
  const author = frontMatter && authorOf(changes, path);
  if (author === "user" || author === "both") return [`${tildePath(path)} holds your own text and was left as it is.`];

  const before = changes.read(path);
  const after = frontMatter
    ? seal(["---", ...frontMatter, "---", "", ...DIRECTIVE, ""].join("\n"))
    : withBlock(place, before ?? "");
  const differs = after.replaceAll("\r", "") !== before?.replaceAll("\r", "");
  if (differs) changes.write(path, after);
  // A directive that came with the repository is not ours to remove, so it is not recorded.
  if (before === undefined || (!frontMatter && !findBlock(path, before)) || isClaimed(changes, path)) {
    receipt.directiveFiles = [...new Set([...receipt.directiveFiles ?? [], path])];
  }
  return [];
}

/** Removes the directives in `folder`, or all. A block that another host shares stays until that host goes too. */
export function removeDirectives(changes: Changes, receipt: HostReceipt, folder?: string): void {
  const doomed = (receipt.directiveFiles ?? []).filter((path) => folder === undefined || isWithin(folder, path));
  receipt.directiveFiles = receipt.directiveFiles?.filter((path) => !doomed.includes(path));
  for (const path of doomed.filter((path) => !isClaimed(changes, path))) {
    if (authorOf(changes, path) === "rouse") changes.write(path, undefined);
    const text = changes.read(path) ?? "";
    const block = findBlock(path, text);
    if (!block) continue;
    const rest = cutBlock(text, block.start, block.end);
    changes.write(path, rest === "" && changes.receiptFor(path).created ? undefined : rest);
  }
}

/** Whether a file holds Rouse's block and nothing else, so that it is no rules file. */
export function isOnlyDirective(path: string): boolean {
  const facts = factsOf(path);
  const text = facts?.kind === "file" && facts.size <= 2 * DIRECTIVE.join("\r\n").length ? readUtf8(path) ?? "" : "";
  return text.startsWith(BEGIN) && text.trimEnd().endsWith(END);
}

function withBlock({ path, preamble }: DirectivePlace, text: string): string {
  const block = findBlock(path, text);
  const opens = preamble && (block ? text.slice(block.start, block.end).includes(preamble) : text === "");
  const lines = [BEGIN, "", ...(opens ? [preamble, ""] : []), ...DIRECTIVE, "", END];
  if (!block) return appendBlock(text, lines);
  return text.slice(0, block.start) + lines.join(lineEndOf(text)) +
    text.slice(text.lastIndexOf(END, block.end) + END.length);
}

/** Markers count only on lines of their own. */
function findBlock(path: string, text: string): { start: number; end: number } | undefined {
  const [first, second, third] = text.matchAll(new RegExp(`^(${BEGIN}|${END})\\r?(?:\\n|$)`, "gm"));
  if (!first) return undefined;
  if (first[1] === BEGIN && second?.[1] === END && !third) {
    return { start: first.index, end: second.index + second[0].length };
  }
  const line = text.slice(0, first.index).split("\n").length;
  throw new SyntaxError(`${path}:${line}: there must be one ${BEGIN} line and, below it, one ${END} line`);
}

function isClaimed({ receipt }: Changes, path: string): boolean {
  const real = (each: string) => realPath(each) ?? each;
  return Object.values(receipt.hosts).some(({ directiveFiles }) => directiveFiles?.map(real).includes(real(path)));
}

// A repository's links are untrusted: writing through a dangling one would create a file wherever it points.
function staysWithin(root: string, path: string): boolean {
  const real = realPath(nearestExisting(path));
  return real !== undefined && isWithin(root, real);
}
