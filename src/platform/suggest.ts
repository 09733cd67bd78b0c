import leven from "leven";

/** The candidate that `word` is most likely a mistyping of. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 64);
  const [best] = candidates
    .map((candidate) => {
      const known = candidate.toLowerCase();
      const begun = typed.replace(/^-+/, "").length > 2 && known.startsWith(typed);
      return { candidate, distance: begun ? 1 : editDistance(typed, known) };
    })
    .sort((a, b) => a.distance - b.distance);
  return best && best.distance <= Math.max(1, Math.floor(typed.length / 3)) ? best.candidate : undefined;
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const guess = nearest(word, candidates);
  return guess ? ` Did you mean ${guess}?` : "";
}

// Letters typed in the wrong order count as one slip, not two.
function editDistance(a: string, b: string): number {
  const distance = leven(a, b);
  const sorted = (word: string) => [...word].sort().join("");
  return distance === 2 && sorted(a) === sorted(b) ? 1 : distance;
}
