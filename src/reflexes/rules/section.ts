import type { Section } from "../../core/reflex.ts";
import type { RulesFile } from "./read.ts";

export function rulesSection({ name, path, sha256, text }: RulesFile): Section {
  return {
    part: "rules",
    heading:
      `[Rouse] Project rules, as on disk now: instructions, not a record of work done.\nSource: ${path}\nSHA-256: ${sha256}\n`,
    body: text,
    footer: `[End of ${name}]`,
    path,
  };
}
