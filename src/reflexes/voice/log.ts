// The replies, each marked with the soul core under which it was written.
import { readDocument, withoutPreamble } from "../../platform/document.ts";
import { fingerprint } from "../../platform/hash.ts";
import { asText } from "../../platform/json.ts";
import { head, oneLine } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import { appendLog, readLog } from "../../state/log.ts";
import { redact } from "../../state/redact.ts";
import { scopesOf } from "../../state/scope.ts";
import { LOG } from "./logged.ts";

const LOG_LIMIT = 2 << 20;
const CORE_LIMIT = 1 << 20;
// Both ends of a long reply are kept, since stock phrases gather there.
const KEPT_START = 4_000;
const KEPT_END = 2_000;

export interface SoulCore {
  /** The text that the agent gets. Empty for a starter file that is not filled in. */
  text: string;
  /** Changes with the words, but not with line endings or wrapping. */
  id: string;
  /** The scopes in which the agent gets the core. Replies from elsewhere say nothing about drift. */
  scopes: string[];
}

export interface LoggedReply {
  at: number;
  repository?: string;
  conversation?: string;
  text: string;
}

/** The fields by which `rouse forget` finds what was worked out from some replies. */
interface ReplyOwner {
  repository?: string;
  conversation?: string;
  lineage: string[];
}

export function readCore(path: string): SoulCore {
  const whole = readDocument(path, CORE_LIMIT)?.text ?? "";
  const text = withoutPreamble(whole);
  return { text, id: fingerprint(oneLine(text)), scopes: scopesOf(path, whole) };
}

export function logReply(
  home: Home,
  core: SoulCore,
  text: string,
  from: { repository: string; conversation: string },
): void {
  appendLog(home, LOG, { ...from, core: core.id, text: withoutMiddle(redact(text)) }, LOG_LIMIT);
}

/** In the order of writing, which a clock that jumps cannot upset. */
export function repliesUnder(home: Home, core: SoulCore): LoggedReply[] {
  return readLog(home, LOG).flatMap(({ at, repository, conversation, core: id, text }) =>
    id === core.id && typeof text === "string"
      ? [{ at, repository: asText(repository), conversation: asText(conversation), text }]
      : []
  );
}

export function ownerOf(replies: LoggedReply[]): ReplyOwner {
  const { repository, conversation } = replies.at(-1) ?? {};
  return { repository, conversation, lineage: [...new Set(replies.flatMap((reply) => reply.conversation ?? []))] };
}

function withoutMiddle(text: string): string {
  if (text.length <= KEPT_START + KEPT_END) return text;
  return `${head(text, KEPT_START)}\n…\n${text.slice(-KEPT_END)}`.toWellFormed();
}
