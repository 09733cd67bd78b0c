import { DATA_RULES } from "./data.ts";
import { INFRASTRUCTURE_RULES } from "./infrastructure.ts";
import type { Rule } from "./rule.ts";

export const SERVICE_RULES: Rule[] = [...DATA_RULES, ...INFRASTRUCTURE_RULES];
