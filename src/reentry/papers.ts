// What other tools leave in a worktree about the work there: a CURRENT_STATE.md, and a continuation packet.
import { factsOf, readText, realPath } from "../platform/files.ts";
import { asObject, asText, parseObject } from "../platform/json.ts";
import { isWithin, join } from "../platform/path.ts";
import { now, tildePath } from "../platform/system.ts";
import { messageOf } from "../platform/text.ts";
import type { Project } from "../state/project.ts";
import { type Claim, type Provenance, tidy } from "./claim.ts";

export type Topic =
  | "primary"
  | "secondary"
  | "auxiliary"
  | "progress"
  | "done"
  | "decisions"
  | "constraints"
  | "steps"
  | "blockers";

export interface Paper {
  /** How its claims are labelled. */
  name: string;
  at: number;
  /** The session that it is about, if it says. */
  session?: string;
  claims: Partial<Record<Topic, Claim[]>>;
}

const SIZE_LIMIT = 1 << 20;
const STATE_FILE = "CURRENT_STATE.md";
const STATE_SECTIONS: Record<string, Topic> = {
  "objective": "primary",
  "current step": "progress",
  "unsurfaced results": "progress",
  "key decisions": "decisions",
  "next action": "steps",
  "blockers": "blockers",
};
const PLACEHOLDER = /^(?:none\.?|n\/?a|idle|-+|\[[^\]]*\]|auto-extracted from conversation)?$/i;
const BULLET = /^(?:[-*+]|\d{1,3}[.)]) +/;

/** `problems` names each file that is there but cannot be used. */
export function readPapers({ worktree, checkout }: Project): { papers: Paper[]; problems: string[] } {
  const papers: Paper[] = [];
  const problems: string[] = [];
  const read = (folder: string, name: string, parse: typeof stateFileOf) => {
    const path = join(folder, name);
    const facts = factsOf(path);
    if (!facts) return;
    try {
      if (!isWithin(realPath(folder) ?? folder, realPath(path) ?? "")) throw new Error("it links out of the project");
      papers.push(...parse(path, readText(path, SIZE_LIMIT) ?? "", facts.modified));
    } catch (error) {
      problems.push(`${tildePath(path)} was left out: ${messageOf(error).replace(path, "it")}.`);
    }
  };
  read(worktree, join("memory", STATE_FILE), stateFileOf);
  read(worktree, STATE_FILE, stateFileOf);
  if (checkout) read(checkout.gitDir, join("maos", "continuation-seed.latest.json"), packetOf);
  return { papers, problems };
}

function stateFileOf(path: string, text: string, modified: number): Paper[] {
  // A checkout or a copy renews the file's time, so the time that it states comes first.
  const stated = Date.parse(/^> ?Last updated: (\d{4}-[^\r\n]{5,40})/im.exec(text)?.[1] ?? "");
  const at = stated <= now() ? stated : modified;
  const claims: Paper["claims"] = {};
  for (const section of text.split(/^## +/m).slice(1)) {
    const [heading = "", ...lines] = section.split("\n").map((line) => line.trim());
    if (!Object.hasOwn(STATE_SECTIONS, heading.toLowerCase())) continue;
    const topic = STATE_SECTIONS[heading.toLowerCase()]!;
    const source: Provenance = { kind: "state-file", path, ref: heading, at };
    claims[topic] = [...claims[topic] ?? [], ...itemsOf(lines).map((item) => ({ text: item, source }))];
  }
  return claims.primary?.length ? [{ name: STATE_FILE, at, claims }] : [];
}

/** Each bullet or paragraph. */
function itemsOf(lines: string[]): string[] {
  const items = [""];
  for (const line of lines) {
    if (line === "" || line === "---") items.push("");
    else if (BULLET.test(line)) items.push(line.replace(BULLET, ""));
    else items[items.length - 1] += ` ${line}`;
  }
  return items.map((item) => tidy(item)).filter((item) => !PLACEHOLDER.test(item));
}

function packetOf(path: string, text: string, at: number): Paper[] {
  const packet = parseObject(text);
  if (packet?.method !== "session.continuation") throw new Error("it is not a continuation packet");
  const field = (name: string) => name.split(".").reduce((value, key) => asObject(value)[key], packet.params);
  const claimsIn = (name: string, wording: (item: unknown) => unknown = (item) => item): Claim[] =>
    [field(name)].flat().flatMap((item) => {
      const words = tidy(asText(wording(item)) ?? "");
      return words ? [{ text: words, source: { kind: "packet", path, ref: `params.${name}`, at } }] : [];
    });
  const taskOf = (item: unknown) => asText(asObject(item).task) ?? asText(item);
  const blockerOf = (item: unknown) => {
    const blockers = [asObject(item).blocked_by].flat().flatMap((blocker) => asText(blocker) ?? []).join(", ");
    return PLACEHOLDER.test(blockers) ? undefined : blockers;
  };
  const primary = [claimsIn("objectives.primary"), claimsIn("goal"), claimsIn("mission").slice(0, 1)];
  const claims = {
    primary: primary.find((stated) => stated.length > 0),
    secondary: claimsIn("objectives.secondary"),
    auxiliary: claimsIn("objectives.auxiliary"),
    progress: claimsIn("in_flight"),
    done: claimsIn("done"),
    constraints: claimsIn("guardrails"),
    steps: [...claimsIn("next_actions", (item) => !blockerOf(item) && taskOf(item)), ...claimsIn("pendings")],
    blockers: [
      ...claimsIn("next_actions", (item) => blockerOf(item) && `${taskOf(item) ?? ""} (blocked by ${blockerOf(item)})`),
      ...["gaps", "undecided"].flatMap((name) => claimsIn(name)),
      ...claimsIn("risks", (item) => asObject(item).risk ?? item),
    ],
  };
  return [{ name: "continuation packet", at, session: asText(field("refs.session")), claims }];
}
