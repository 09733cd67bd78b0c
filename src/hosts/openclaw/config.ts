// openclaw.json: JSON5, whose sections may live in other files.
import type { Changes } from "../../edit/changes.ts";
import { editJson5 } from "../../edit/json5.ts";
import type { JsonDocument, JsonPath } from "../../edit/json_document.ts";
import { asObject, asText } from "../../platform/json.ts";
import { dirname, resolve } from "../../platform/path.ts";
import type { EditableConfig } from "../places.ts";
import { configFile } from "./folder.ts";

/** OpenClaw's own limit. */
const INCLUDE_DEPTH = 10;

type Edit = (document: JsonDocument, path: JsonPath) => void;

/**
 * Calls `edit` with the file that holds the setting at `path`, and the path within that file. A section that is only
 * `{ $include: "file" }` is followed: with a key beside it, OpenClaw could no longer write to that section.
 */
export function editConfig(changes: Changes, path: JsonPath, edit: Edit, file = configFile(), depth = 0): void {
  let included: { file: string; path: JsonPath } | undefined;
  editJson5(changes, file, (document) => {
    for (let length = 0; length <= path.length && !included; length++) {
      const { $include, ...beside } = asObject(document.get(path.slice(0, length)));
      const name = Object.keys(beside).length === 0 && asText($include);
      if (name) included = { file: resolve(dirname(file), name), path: path.slice(length) };
    }
    if (!included) edit(document, path);
  });
  if (!included) return;
  if (changes.read(included.file) === undefined) {
    throw new SyntaxError(`${file} includes ${included.file}, which does not exist`);
  }
  if (depth >= INCLUDE_DEPTH) throw new SyntaxError(`${file}: $include goes more than ${INCLUDE_DEPTH} files deep`);
  editConfig(changes, included.path, edit, included.file, depth + 1);
}

/** Does not see sections that are included in any other way. */
export function readConfig(changes: Changes, path: JsonPath, file = configFile()): unknown {
  let value: unknown;
  editConfig(changes, path, (document, inner) => value = document.get(inner), file);
  return value;
}

/** The config as if it were one file. */
export function configSettings(changes: Changes, file: string): EditableConfig {
  return {
    get: (path) => readConfig(changes, path, file),
    set: (path, value) => editConfig(changes, path, (document, inner) => document.set(inner, value), file),
    remove: (path) => editConfig(changes, path, (document, inner) => document.remove(inner), file),
  };
}
