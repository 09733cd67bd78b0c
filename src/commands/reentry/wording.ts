// What the text, the page and the spoken script all say in the same words.
import { hostTitle } from "../../hosts/table.ts";
import { tildePath } from "../../platform/system.ts";
import { clip, describeAge, plural } from "../../platform/text.ts";
import { type Claim, UNKNOWN } from "./claim.ts";
import { localDate } from "../../platform/time.ts";
import { GROUP_TITLES, type GroupName, type Layer, type Reentry, SCOPES } from "./report.ts";

/** Shown beside a group's title with `--mind human`. */
export const EXPLANATIONS: Partial<Record<GroupName, string>> = {
  "originary": "the request that began it",
  "primary": "the goal in force",
  "secondary": "its steps, and the tasks before it",
  "auxiliary": "side work given to subagents",
  "constraints": "in the user's words",
  "deliverables": "files that the agent edited",
  "decisions": "what the user chose or someone pinned",
  "findings": "as the agent reported them",
  "blockers": "what stands in the way",
  "dead-ends": "pinned as tried without success",
};

export function factsLine({ thread, age }: Reentry): string[] {
  return [
    hostTitle(thread.host),
    ...thread.branch ? [`branch ${thread.branch}`] : [],
    ...thread.lastActive ? [`last active ${describeAge(age)}`] : [],
    plural(thread.turns, "turn"),
  ];
}

/** One line that names every empty group. */
export function gapsLine({ thread }: Reentry, layers: Layer[]): string | undefined {
  const empty = layers.flatMap(({ groups }) => groups).filter(({ claims }) => claims.length === 0);
  const names = [
    !thread.branch && "Branch",
    !thread.lastActive && "Time",
    ...empty.map(({ name }) => GROUP_TITLES[name]),
  ]
    .filter(Boolean);
  return names.length > 0 ? `${names.join(", ")}: ${UNKNOWN}` : undefined;
}

export function dormancyWords({ dormancy, depth }: Reentry): string {
  return `${dormancy.band}, depth ${depth}`;
}

export function introduction({ thread: { host, folder, startedAt, lastActive, compactions } }: Reentry): string {
  const [first, last] = [startedAt, lastActive].map(localDate);
  const period = first === last ? ` on ${first}` : ` from ${first} to ${last}`;
  return [
    `Someone worked on this with ${hostTitle(host)}${folder ? ` in ${tildePath(folder)}` : ""}`,
    startedAt ? `${period}.` : ".",
    compactions > 0 ? ` The agent's context was compacted ${plural(compactions, "time")}.` : "",
    " Requests are the user's words and the rest is mostly the agent's: check it before you rely on it.",
  ].join("");
}

/** Each scope but the one shown. */
export function menuOf({ scope }: Reentry): [scope: string, about: string][] {
  return Object.entries(SCOPES).filter(([name]) => name !== scope);
}

const REMINDER_LENGTH = 60;

/** Where a claim only repeats the first request, its first words or a pointer read better than all of it again. */
export function shorthandFor(name: GroupName, claim: Claim, { origin }: Reentry): string | undefined {
  if (claim.text !== origin?.text) return undefined;
  if (name === "status") return `${claim.label}: the one at the top`;
  if (name === "originary") return clip(claim.text, REMINDER_LENGTH);
  return name === "primary" ? "still that request" : undefined;
}
