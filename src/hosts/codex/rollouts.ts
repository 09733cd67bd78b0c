// The names of rollout files, and the chain that an edited prompt or a fork makes of them.
import { listFolder } from "../../platform/files.ts";
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import { dirname, join } from "../../platform/path.ts";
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
  // The folders are years, months and days. The latest are the likeliest.
  const search = (folder: string): string | undefined => {
    for (const name of listFolder(folder).reverse()) {
      const plain = name.replace(/\.zst$/, "");
      if (plain.endsWith(`-${id}.jsonl`) || plain.endsWith(`_${id}.jsonl`)) return join(folder, name);
      const below = /^\d+$/.test(name) && search(join(folder, name));
      if (below) return below;
    }
  };
  for (const folder of [nearby, ...rolloutFolders()]) {
    const found = search(folder);
    if (found) return found;
  }
}
