import { assert } from "@std/assert";
import { Conversation } from "./conversation.ts";

export const GOAL = "Move the invoice numbering to a database sequence, so that two workers never share a number.";

export function assertLacks(text, unwanted) {
  assert(!text.includes(unwanted), `Did not expect ${JSON.stringify(unwanted)} in: ${text}`);
}

/** A workspace in ~/notes with one small file of each kind. Each holds its own name in capitals. */
export function workspace(lab, fields = {}, registry = ".rouse/context.json") {
  const files = {
    "constitution.md": "CONSTITUTION",
    "identity.md": "IDENTITY",
    "brand.md": "BRAND",
    "NEXT_SESSION_HANDOFF.md": "Last updated: 2026-12-01\nROOT",
    "plans/strategy.md": "STRATEGY",
    "workspace.manifest.yaml": "name: MANIFEST",
    "MEMORY.md": "- [MEMORY](listed.md)",
    "listed.md": "LISTED",
    "WIP/billing/NEXT_SESSION_HANDOFF.md": "BILLING",
    "WIP/shop-product/NEXT_SESSION_HANDOFF.md": "SHOP",
    "people/jane-doe.md": "JANE",
    "companies/acme.md": "ACME",
  };
  for (const [path, text] of Object.entries(files)) lab.write(`notes/${path}`, `${text}\n`);
  const settings = {
    constitution_path: lab.path("notes/constitution.md"),
    identity_path: "~/notes/identity.md",
    brand_path: "~/notes/brand.md",
    workspace_root: "~/notes",
    strategy_rel_path: "plans/strategy.md",
    people_dir: "people",
    companies_dir: "companies",
    ...fields,
  };
  lab.write(registry, JSON.stringify(settings, null, 2));
}

/** Fills tiers 1 to 2.6 with over 50 KB, and returns every line of it. */
export function fiftyKilobytes(lab) {
  workspace(lab);
  const sizes = { "constitution.md": 330, "identity.md": 150, "NEXT_SESSION_HANDOFF.md": 160, "MEMORY.md": 140 };
  const lines = Object.entries(sizes).flatMap(([name, count]) => {
    const own = Array.from({ length: count }, (_, n) => `Line ${n} of ${name}: naïve café, and words to fill it up.`);
    lab.write(`notes/${name}`, `${own.join("\n")}\n`);
    return own;
  });
  assert(lines.join("\n").length > 48_000 && new TextEncoder().encode(lines.join("\n")).length > 50_000);
  return lines;
}

export function checks(lab, ...hooks) {
  lab.write(".rouse/hooks/session_start.json", JSON.stringify({ hooks }, null, 2));
}

export function script(name, line, fields = {}) {
  return { name, command: "sh", args: ["-c", line], ...fields };
}

/** A required check that passes once ~/open exists, and counts its runs in ~/runs. */
export const GATE = script("gate", 'echo >> ~/runs; test -e ~/open || { echo "Tracker is down" >&2; exit 3; }', {
  required: true,
});

/** A conversation that has started and done some work. */
export async function work(lab, host, goal = GOAL, file = "numbers.sql", cwd = lab.project) {
  const talk = new Conversation(lab, host, cwd);
  const opening = await talk.start();
  await talk.user(goal);
  talk.edited(file);
  await talk.say("The first step is done.");
  return Object.assign(talk, { opening });
}
