import { assert } from "@std/assert";
import { Conversation } from "../../support/conversation.ts";

/** A conversation that no hook has seen. A step is a prompt and its reply, or a function of the conversation. */
export function past(lab, steps, { host = "claude-code", cwd, daysAgo = 0 } = {}) {
  const talk = Object.assign(new Conversation(lab, host, cwd), { hooked: false, timeShift: -daysAgo * 86_400_000 });
  return carryOn(talk, steps);
}

export function carryOn(talk, steps) {
  for (const step of steps) {
    if (typeof step === "function") step(talk);
    else {
      talk.beforePrompt = talk.parent;
      if (talk.claude) talk.message("user", step[0], { promptSource: "typed" });
      else talk.item("UserMessage", { content: [{ type: "text", text: step[0] }] });
      if (step[1]) talk.say(step[1]);
    }
  }
  return talk;
}

/** The ids of the conversations that `rouse search` finds, the best first. */
export async function found(lab, words, flags = [], options = {}) {
  const { code, stdout, stderr } = await lab.rouse(["search", "--json", ...flags, "--", words], options);
  const sessions = JSON.parse(stdout || `{"hits": ${JSON.stringify([{ session: stderr }])}}`).hits
    .map(({ session }) => session);
  assert(code === (sessions.length > 0 ? 0 : 2), `${code}: ${stderr}`);
  return sessions;
}

export const REDIS = ["Why is the session cache slow?", "We dropped Redis, because evictions logged users out."];
export const INVOICE = ["Number the invoices from a sequence.", "The ledger now takes gapless numbers from Postgres."];
export const P1017 = "Error: P1017: Server has closed the connection.";

export const MIGRATION = [
  ["Apply the pending migration."],
  (talk) => talk.ran("pnpm prisma migrate deploy", `Applying migration 2026_add_index\n${P1017}`, 1),
  (talk) => talk.say("The pooler drops a connection that holds an advisory lock, so migrations need the direct URL."),
  (talk) => talk.edited("prisma/schema.prisma"),
  (talk) => talk.ran("pnpm prisma migrate deploy", "All migrations applied. quokka"),
  (talk) => talk.say("The migration is applied."),
];
