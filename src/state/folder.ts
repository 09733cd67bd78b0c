import { readJsonFolder } from "../platform/files.ts";
import { parseObject } from "../platform/json.ts";
import { FORMAT } from "./store.ts";

/** Every sound JSON file of this format in a folder of small ones, in no order. Much cheaper than `load` on each. */
export function loadFolder<T extends object>(folder: string): T[] {
  return readJsonFolder(folder).map(parseObject).filter((value) => value?.format === FORMAT) as T[];
}
