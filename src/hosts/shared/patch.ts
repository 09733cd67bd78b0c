/** The files that an `apply_patch` text adds, changes, moves or deletes. */
export function patchedPaths(patch: string): string[] {
  return Array.from(
    patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm),
    (match) => match[1]!.trim(),
  );
}
