// The modules that hold the rules, in the order in which they are tried. A hook loads only those that its line needs.
import type { Invocation } from "../invocation.ts";
import { locate } from "../places.ts";
import { display } from "../text.ts";
import { groupsTriggeredBy, wordsShown } from "./find_triggers.ts";
import { namesOf } from "./match.ts";
import { DOWNLOADED_CODE, FILE_WRITE, type Rule, UNREADABLE } from "./rule.ts";

export const GROUPS: Record<string, () => Promise<{ RULES: Rule[] }>> = {
  deleting: () => import("./deleting.ts"),
  overwriting: () => import("./overwriting.ts"),
  push: () => import("./push.ts"),
  git: () => import("./git.ts"),
  disks: () => import("./disks.ts"),
  secrets: () => import("./secrets.ts"),
  databases: () => import("./databases.ts"),
  migrations: () => import("./migrations.ts"),
  mirroring: () => import("./mirroring.ts"),
  cloud: () => import("./cloud.ts"),
  stores: () => import("./stores.ts"),
  machines: () => import("./machines.ts"),
  publishing: () => import("./publishing.ts"),
};

export async function allRules(): Promise<Rule[]> {
  return [...await load(Object.keys(GROUPS)), UNREADABLE];
}

export function rulesFor(invocations: Invocation[]): Promise<Rule[]> {
  const needed = new Set(invocations.flatMap(groupsFor));
  return load(Object.keys(GROUPS).filter((group) => needed.has(group)));
}

function groupsFor(invocation: Invocation): string[] {
  const { program, args, input, writes, cwd, source } = invocation;
  if (writes.length > 0 && writes.every(({ path }) => path === "/dev/null")) return [];
  const written = writes.flatMap(({ path, text }) => [locate(path, cwd), text, source.slice(0, 300)]);
  const text = display([program, ...args, input, ...written].join(" ")).toLowerCase();
  const stems = namesOf(invocation).map((name) =>
    name === FILE_WRITE || name === DOWNLOADED_CODE ? name : name.split(/[^a-z0-9]/)[0]!
  );
  return groupsTriggeredBy(stems, text, () => wordsShown(text));
}

async function load(groups: string[]): Promise<Rule[]> {
  return (await Promise.all(groups.map((group) => GROUPS[group]!()))).flatMap(({ RULES }) => RULES);
}
