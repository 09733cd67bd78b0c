// Two small, unrelated pieces of work for tests to play.
import { Conversation } from "./conversation.ts";
import { play } from "./scenarios.ts";

export const IMPORTER = {
  goal: "Make the importer resume after a crash instead of starting again from the first row.",
  rule: "Nothing may be written to the source database, not even a marker.",
  file: "src/importer.ts",
};

export const THEME = {
  goal: "Give the settings screen a dark colour theme that follows the operating system.",
  rule: "Contrast stays above seven to one, because of the accessibility audit.",
  file: "ui/theme.css",
};

export const stepsOf = (
  { goal, rule, file },
) => [{ user: goal }, { edit: file }, { say: "A first version is in place." }, { user: rule }, { say: "Understood." }];

export async function workOn(lab, work, { host = "claude-code", cwd, ends = true } = {}) {
  const talk = new Conversation(lab, host, cwd);
  await talk.start();
  await play(talk, stepsOf(work));
  if (ends) await talk.end();
  return talk;
}

/** What a new conversation is given, without its lines on other conversations. */
export async function threadAtStart(lab, { host = "codex", cwd, source } = {}) {
  const { contexts } = await new Conversation(lab, host, cwd).start(source);
  return contexts.join("\n").split(/(?=\[Rouse\] )/).find((text) =>
    /^\[Rouse\] (Earlier work|This worktree)/.test(text)
  )?.split("Other recent")[0] ?? "";
}
