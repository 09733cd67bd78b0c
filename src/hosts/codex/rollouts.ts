// The names of rollout files, and the chain that an edited prompt or a fork makes of them.
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import { basename, dirname, join } from "../../platform/path.ts";
import { childrenOf, walk } from "../../platform/walk.ts";
import { type Base, firstRecordOf } from "../shared/jsonl.ts";
import { codexFolder } from "./folder.ts";

/** After an edit of a prompt, the thread keeps its id and goes on in `rollout-TIME-THREAD_ROLLOUT.jsonl`. */
const ROLLOUT_NAME =
  /[\\/]rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?([A-Za-z\d-]+)(?:_[A-Za-z\d-]+)?\.jsonl(?:\.zst)?$/;
const CHAIN_LIMIT = 200;

export function rolloutFolders(): string[] {
  return [join(codexFolder(), "sessions"), join(codexFolder(), "archived_sessions")];
}

export function threadIdOf(path: string): string | undefined {
  return ROLLOUT_NAME.exec(path)?.[1];
}

/** The parts of earlier rollouts that this one starts from, oldest first. A deleted one ends the chain. */
export function basesOf(first: JsonObject | undefined, path: string): Base[] {
  const bases: Base[] = [];
  while (bases.length < CHAIN_LIMIT) {
    const { thread_id: id, end_byte_offset: bytes } = asObject(asObject(first?.payload).history_base);
    const found = asText(id) && findRollout(id as string, dirname(path));
    if (!found || typeof bytes !== "number" || [path, ...bases.map((base) => base.path)].includes(found)) break;
    bases.unshift({ path: found, bytes });
    first = firstRecordOf(found);
  }
  return bases;
}

function findRollout(id: string, nearby: string): string | undefined {
  const isIt = (path: string) => ["-", "_"].some((mark) => path.replace(/\.zst$/, "").endsWith(`${mark}${id}.jsonl`));
  // The folders are years, months and days. The latest are the likeliest.
  const list = (folder: string) =>
    childrenOf(folder).filter((path) => /^\d+$/.test(basename(path)) || isIt(path)).reverse();
  for (const folder of [nearby, ...rolloutFolders()]) {
    for (const { path } of walk(folder, { depth: 4, list })) if (isIt(path)) return path;
  }
}
