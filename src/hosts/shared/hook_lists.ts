// Hooks kept as one plain list per event, in JSON or YAML.
import { asList, asObject, type JsonObject } from "../../platform/json.ts";
import { isInstalled, notesOnEntries } from "./hook_groups.ts";
import type { JsonDocument, JsonPath } from "../../edit/json_document.ts";

/** Our one item for each event. */
export type HookItems = Record<string, JsonObject>;

type Editable = Pick<JsonDocument, "path" | "get" | "set" | "append" | "remove">;

/**
 * Makes our items in the lists under `base` those of `wanted`, in place where there is an old one. `{}` removes them.
 * Returns what to tell a user who also has entries written by hand.
 */
export function reconcileLists(document: Editable, base: JsonPath, wanted: HookItems): string[] {
  const lists = asObject(document.get(base));
  for (const event of new Set([...Object.keys(wanted), ...Object.keys(lists)])) {
    const path = [...base, event];
    const ours = asList(lists[event]).flatMap((item, index) => entriesOf(item).every(isInstalled) ? [index] : []);
    const item = wanted[event];
    if (item && ours.length > 0) document.set([...path, ours.shift()!], item);
    else if (item) document.append(path, item);
    for (const index of ours.reverse()) document.remove([...path, index]);
  }
  return notesOnEntries(document, Object.values(lists).flatMap(asList).flatMap(entriesOf));
}

/** Wraps each item in a list, as in the host's file. */
export function listsOf(items: HookItems): Record<string, JsonObject[]> {
  return Object.fromEntries(Object.entries(items).map(([event, item]) => [event, [item]]));
}

// An item is an entry, or a matcher around some.
function entriesOf(item: unknown): JsonObject[] {
  const inner = asList(asObject(item).hooks);
  return (inner.length > 0 ? inner : [item]).map(asObject);
}
