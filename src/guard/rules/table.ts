import { DATA_RULES } from "./data.ts";
import { FILE_RULES } from "./files.ts";
import { GIT_RULES } from "./git.ts";
import { INFRASTRUCTURE_RULES } from "./infrastructure.ts";
import { MACHINE_RULES } from "./machine.ts";
import { PUSH_RULES } from "./push.ts";
import type { Rule } from "./rule.ts";
import { SECRET_RULES } from "./secrets.ts";

/** Never matches a step: the judge falls back on it. */
export const UNREADABLE: Rule = {
  name: "unreadable",
  decision: "ask",
  harm: "has a syntax error, or is too long or too deeply nested to follow, and may destroy something",
  instead: "Check its quotes, or split it into shorter commands.",
  applies: () => false,
};

/** Any denial comes before any question; among equals the first rule wins. */
export const RULES: Rule[] = [
  ...FILE_RULES,
  ...PUSH_RULES,
  ...GIT_RULES,
  ...MACHINE_RULES,
  ...SECRET_RULES,
  ...DATA_RULES,
  ...INFRASTRUCTURE_RULES,
  UNREADABLE,
];
