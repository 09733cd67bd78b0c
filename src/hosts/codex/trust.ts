// Codex trusts a hook by its place and its content, and silently skips one that has lost either.
import { isInstalled, placedEntries, type PlacedEntry } from "../shared/hook_groups.ts";
import { clip } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";

/** Names every hook that the change from `before` to `after` leaves in need of the user's trust. */
export function trustNotes(before: unknown, after: unknown): string[] {
  const unchanged = new Set(placedEntries(before).map(identity));
  const changed = placedEntries(after).filter((placed) => !unchanged.has(identity(placed)));
  const ours = new Set(changed.filter(({ entry }) => isInstalled(entry)).map(({ event }) => event));
  const again = placedEntries(before).some(({ entry }) => isInstalled(entry)) ? " again" : "";
  const notes = changed.filter(({ entry }) => !isInstalled(entry)).map(({ event, entry }) =>
    `Your ${event} hook "${
      clip(redact(String(entry.command ?? entry.tool)), 80)
    }" has moved up in the list, so you must trust it again.`
  );
  if (ours.size === 0) return notes;
  const step =
    `Start codex and trust Rouse's hooks${again} on its "Hooks need review" screen (${[...ours].join(", ")}). ` +
    "Until then they do not run, and codex exec does not say so.";
  return [step, ...notes];
}

function identity({ entry, ...place }: PlacedEntry): string {
  return JSON.stringify([place, Object.entries(entry).sort()]);
}
