import { FILE_RULES } from "./files.ts";
import { MACHINE_RULES } from "./machine.ts";
import { REPOSITORY_RULES } from "./repository.ts";
import { type Rule, UNREADABLE } from "./rule.ts";
import { SECRET_RULES } from "./secrets.ts";
import { SERVICE_RULES } from "./services.ts";

/** Every rule. A hook loads only those that its line calls for: see groups.ts. */
export const RULES: Rule[] = [
  ...FILE_RULES,
  ...REPOSITORY_RULES,
  ...MACHINE_RULES,
  ...SECRET_RULES,
  ...SERVICE_RULES,
  UNREADABLE,
];
