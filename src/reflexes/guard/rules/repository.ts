import { GIT_RULES } from "./git.ts";
import { PUSH_RULES } from "./push.ts";
import type { Rule } from "./rule.ts";

export const REPOSITORY_RULES: Rule[] = [...PUSH_RULES, ...GIT_RULES];
