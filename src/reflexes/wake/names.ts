// Tier 4: matches the names in a waking phrase with files and folders.
import { basename } from "../../platform/path.ts";

interface Matches {
  paths: string[];
  /** The names that match nothing. */
  unmatched: string[];
}

export const TEXT_FILE = /\.(?:md|markdown|mdx|txt|rst|org|ya?ml|json|toml)$/i;

/** By whole words, in any case and without accents: "jane" finds jane-doe.md, and "Jane Doe" not jane-smith.md. */
export function matchNames(names: string[], paths: string[]): Matches {
  const entries = paths.map((path) => ({ path, words: wordsOf(basename(path).replace(TEXT_FILE, "")) }));
  const known = new Set(entries.flatMap(({ words }) => words));
  const typed = new Set(names.flatMap(wordsOf));
  const typedOf = (words: string[]) => words.filter((word) => typed.has(word));
  const means = (name: string[], words: string[]) =>
    words.length > 0 && (name.join("") === words.join("") || words.every((word) => name.includes(word)) ||
      (name.some((word) => words.includes(word)) && name.every((word) => known.has(word))));

  const candidates = entries.filter(({ words }) => names.some((name) => means(wordsOf(name), words)));
  const isOutdone = (words: string[]) => {
    const hits = typedOf(words);
    return hits.length > 0 && hits.length < words.length &&
      candidates.some((other) =>
        typedOf(other.words).length > hits.length && hits.every((hit) => other.words.includes(hit))
      );
  };
  const chosen = candidates.filter(({ words }) => !isOutdone(words));
  return {
    paths: chosen.map(({ path }) => path),
    unmatched: names.filter((name) => !chosen.some(({ words }) => means(wordsOf(name), words))),
  };
}

function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().replace(/['’]s$/, "").normalize("NFD").replace(/[\u0300-\u036f'’]/g, "");
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
