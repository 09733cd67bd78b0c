// `install`, `uninstall` and `--print` for a host whose hook entries are in one JSON file.
import type { Changes } from "../../edit/changes.ts";
import { asObject, type JsonObject } from "../../platform/json.ts";
import type { Setup, Wiring } from "../setup.ts";
import { handWrittenNotes, type HookTable, reconcileHooks } from "./hook_groups.ts";
import { type HookItems, listsOf, reconcileLists } from "./hook_lists.ts";

export type Edits = Pick<Setup, "install" | "uninstall" | "print">;

const FILE_VERSION = 1;

/** For settings with a `hooks` key in Claude Code's shape. Comments are allowed. */
export function groupsSetup(file: () => string, hooksFor: (wiring: Wiring) => HookTable): Edits {
  return editsOf(hooksFor, (hooks) => ({ hooks }), (changes, hooks) => rewireGroups(changes, file(), hooks, false));
}

/** Makes our entries in such a file these, and returns what an installing user should know. */
export function rewireGroups(changes: Changes, file: string, hooks: HookTable, strict: boolean): string[] {
  return changes.editJson(file, { strict }, (document) => {
    reconcileHooks(document, hooks);
    const notes = handWrittenNotes(document);
    if (document.get(["disableAllHooks"]) === true) {
      notes.push(`No hook runs until you remove "disableAllHooks" from ${file}.`);
    }
    return notes;
  });
}

/** For a file of the shape `{ "version": 1, "hooks": { EVENT: [ENTRY] } }`. */
export function versionedListsSetup(file: () => string, hooksFor: (wiring: Wiring) => HookItems): Edits {
  return editsOf(
    hooksFor,
    (hooks) => ({ version: FILE_VERSION, hooks: listsOf(hooks) }),
    (changes, hooks) =>
      changes.editJson(file(), { strict: false }, (document) => {
        const receipt = changes.receiptFor(document.path);
        const isWanted = Object.keys(hooks).length > 0;
        if (isWanted && document.get(["version"]) === undefined) {
          document.set(["version"], FILE_VERSION);
          receipt.previous = { version: null };
        }
        const notes = reconcileLists(document, ["hooks"], hooks);
        // Hooks that the user has added since need the version as much as ours did.
        const isUnused = !isWanted && (!receipt.created || Object.keys(asObject(document.get(["hooks"]))).length === 0);
        if (isUnused && receipt.previous?.version === null) document.remove(["version"]);
        if (!isWanted) delete receipt.previous;
        return notes;
      }),
  );
}

/** `rewire` makes our entries these, and returns what an installing user should know. */
export function editsOf<Item>(
  hooksFor: (wiring: Wiring) => Record<string, Item>,
  printed: (hooks: Record<string, Item>) => JsonObject,
  rewire: (changes: Changes, hooks: Record<string, Item>) => string[],
): Edits {
  return {
    install: (wiring, changes) => rewire(changes, hooksFor(wiring)),
    uninstall(changes) {
      rewire(changes, {});
      return [];
    },
    print: (wiring) => printed(hooksFor(wiring)),
  };
}
