import { DAY } from "../../src/platform/system.ts";
import { Conversation } from "./conversation.ts";

/** Just the entries of one reflex, so that a start is one process. */
export function installOnly(lab, reflex, ...flags) {
  return lab.install("claude-code", "codex", "--only", reflex, ...flags);
}

export async function briefing(lab, host = "claude-code") {
  return (await new Conversation(lab, host).start()).context;
}

/** As if the clock had moved on by this many days since the daily chores were last done. */
export function passDays(lab, days) {
  for (const [path, text] of Object.entries(lab.files(".rouse/state/daily"))) {
    const turn = JSON.parse(text);
    lab.write(`.rouse/state/daily/${path}`, JSON.stringify({ ...turn, at: turn.at - days * DAY }));
  }
}

export function turnsTaken(lab, chore) {
  return Math.max(0, ...Object.keys(lab.files(`.rouse/state/daily/${chore}`)).map((name) => parseInt(name)));
}
