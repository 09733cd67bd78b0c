import { didYouMean } from "../../platform/suggest.ts";
import type { Finding, ReviewModule } from "../../core/finding.ts";
import { allRules } from "./rules/groups.ts";

export const review: ReviewModule["review"] = async ({ config: { guard } }) => {
  const names = (await allRules()).map(({ name }) => name);
  const unknown = guard.off.filter((name) => !names.includes(name)).map((name): Finding => ({
    level: "warning",
    message: `guard.off names "${name}", which is no rule.${didYouMean(name, names)}`,
    cure: "rouse guard --rules lists them.",
  }));
  const compound = (["ask", "deny"] as const).flatMap((list) =>
    guard[list].filter((entry) => /\s(?:\|{1,2}|&&|>{1,2})\s|;\s/.test(entry.replace(/"[^"]*"|'[^']*'/g, "")))
      .map((entry): Finding => ({
        level: "warning",
        message: `guard.${list} holds "${entry}", which will never match: an entry describes one command.`,
        cure: "Leave out pipes, chains and redirections.",
      }))
  );
  return [...unknown, ...compound];
};
