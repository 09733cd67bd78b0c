// Read by line, because hosts accept front matter that is not valid YAML, such as a description with a colon in it.

/** The lines between the `---` marks at the top, if there are any, and the lines after them. */
export function splitFrontMatter(text: string): { front: string[]; body: string[] } {
  const lines = text.trimStart().split("\n").map((line) => line.trimEnd());
  const end = lines[0] === "---" ? lines.findIndex((line, index) => index > 0 && /^(?:---|\.\.\.)$/.test(line)) : -1;
  return { front: lines.slice(1, Math.max(end, 1)), body: lines.slice(end + 1) };
}

/** The value of the first top-level key that matches, or the items listed below it; without quotes or comments. */
export function yamlValues(lines: string[], key: RegExp): string[] {
  const start = lines.findIndex((line) => key.test(/^["']?([\w-]+)["']?\s*:/.exec(line)?.[1] ?? ""));
  if (start < 0) return [];
  const bare = (value: string) => value.split(" #")[0]!.trim().replace(/^["']|["']$/g, "");
  const inline = bare(lines[start]!.slice(lines[start]!.indexOf(":") + 1));
  if (inline) return [inline];
  const below = lines.slice(start + 1);
  const end = below.findIndex((line) => !/^\s*- /.test(line));
  return below.slice(0, end < 0 ? undefined : end).map((line) => bare(line.trimStart().slice(2)));
}
