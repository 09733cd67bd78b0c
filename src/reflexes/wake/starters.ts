// What `rouse init` writes. Each is only a comment, and so has no effect until it is filled in.

export const SOUL_STARTER = `<!--
The soul core: who your assistant is. It opens every conversation and comes back after every compaction.
Write below this comment, which is never shown to the assistant. A few lines are enough, for example:

  You are my pair programmer. Be direct, and say when you are unsure.
  I know Python well and TypeScript a little.
  Never write "Great question".
-->
`;

export const NOW_STARTER = `<!--
What matters to you now, across all your projects. It opens every conversation, with its age.
Write below this comment, which is never shown to the assistant, for example:

  - This week: ship the invoice export.
  - Waiting for: the staging database.
-->
`;

export const REGISTRY_STARTER =
  `// What "waky waky" loads. Every field is optional: remove the // before those that you want,
// then try it with "rouse wake". Comments and trailing commas are fine.
{
  // Tier 1: how the assistant must work, who you are, and how you present yourself.
  // "constitution_path": "~/notes/principles.md",
  // "identity_path": "~/notes/identity.md",
  // "brand_path": "~/notes/brand.md",

  // Tier 1.5 is what the checks in hooks/session_start.json, beside this file, print:
  //   { "hooks": [{ "name": "branch", "command": "git", "args": ["status", "-sb"], "required": false }] }

  // Tier 2: NEXT_SESSION_HANDOFF.md, the strategy and workspace.manifest.yaml, all in this folder.
  // "workspace_root": "~/notes",
  // "strategy_rel_path": "strategy.md",

  // Tier 2.6: an index of your notes. The files that it lists are not loaded.
  // "memory_index_path": "MEMORY.md",
  // "memory_index_budget_bytes": 12288,

  // Tier 3: the NEXT_SESSION_HANDOFF.md of each folder in this one.
  // "wip_dir": "WIP",

  // Tier 4: what matches a name after the phrase, as in "waky waky acme".
  // "people_dir": "people",
  // "companies_dir": "companies",
}
`;
