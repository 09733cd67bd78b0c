// What other tools leave in a worktree about the work there: a CURRENT_STATE.md, and a continuation packet.
import { currentStateFile, readCurrentState } from "../../reflexes/briefing/current_state.ts";
import { readDocument, whyUnreadable } from "../../platform/document.ts";
import { asObject, asText, parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { now, tildePath } from "../../platform/system.ts";
import type { Project } from "../../state/project.ts";
import type { Claim } from "./claim.ts";
import { tidy } from "../../state/tidy.ts";

export type StateTopic =
  | "primary"
  | "secondary"
  | "auxiliary"
  | "progress"
  | "done"
  | "decisions"
  | "constraints"
  | "steps"
  | "blockers";

export interface StateFile {
  /** How its claims are labelled. */
  name: string;
  at: number;
  /** The session that it is about, if it says. */
  session?: string;
  claims: Partial<Record<StateTopic, Claim[]>>;
}

const PACKET_LIMIT = 1 << 20;
const PLACEHOLDER = /^(?:none\.?|n\/?a|idle|-+|\[[^\]]*\]|auto-extracted from conversation)?$/i;
const BULLET = /^(?:[-*+]|\d{1,3}[.)]) +/;

/** `problems` names each file that is there but cannot be used. */
export function readStateFiles({ worktree, checkout }: Project): { stateFiles: StateFile[]; problems: string[] } {
  const stateFiles: StateFile[] = [];
  const problems: string[] = [];
  const attempt = (path: string, read: (path: string) => StateFile | undefined) => {
    try {
      const file = read(path);
      if (file) stateFiles.push(file);
    } catch (error) {
      problems.push(`${tildePath(path)} was left out: ${whyUnreadable(error)}.`);
    }
  };
  attempt(currentStateFile(worktree), () => stateFileIn(worktree));
  if (checkout) attempt(join(checkout.gitDir, "maos", "continuation-seed.latest.json"), packetAt);
  return { stateFiles, problems };
}

function stateFileIn(worktree: string): StateFile | undefined {
  const state = readCurrentState(worktree);
  if (!state) return undefined;
  const { path, text, fields, modified } = state;
  // A checkout or a copy renews the file's time, so the time that it states comes first.
  const stated = Date.parse(/^> ?Last updated: (\d{4}-.{5,40})/im.exec(text)?.[1] ?? "");
  const at = stated <= now() ? stated : modified;
  const claimsOf = (section: string, ref?: string): Claim[] =>
    itemsOf(section).map((item) => ({ text: item, source: { kind: "state-file", path, ref, at } }));
  const under = (...headings: string[]) => headings.flatMap((heading) => claimsOf(fields.get(heading) ?? "", heading));
  const claims = {
    primary: under("objective"),
    progress: fields.has("objective") ? under("current step", "unsurfaced results") : claimsOf(text),
    decisions: under("key decisions"),
    steps: under("next action"),
    blockers: under("blockers"),
  };
  return { name: "CURRENT_STATE.md", at, claims };
}

/** Each bullet or paragraph. */
function itemsOf(section: string): string[] {
  const items = [""];
  for (const line of section.split("\n").map((line) => line.trim())) {
    if (/^(?:$|---$|#+ )/.test(line)) items.push("");
    else if (BULLET.test(line)) items.push(line.replace(BULLET, ""));
    else items[items.length - 1] += ` ${line}`;
  }
  return items.map((item) => tidy(item)).filter((item) => !PLACEHOLDER.test(item));
}

function packetAt(path: string): StateFile | undefined {
  const document = readDocument(path, PACKET_LIMIT);
  if (!document) return undefined;
  const at = document.modified;
  const packet = parseObject(document.text);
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
  return { name: "the continuation packet", at, session: asText(field("refs.session")), claims };
}
