// @ts-check
// What the plugin remembers of each conversation, in memory only.
/** @import { Message, Request } from "../protocol.ts" */
/** @import { Api } from "./host.d.ts" */

const CONVERSATION_LIMIT = 500;
const MESSAGE_LIMIT = 200;
const SUBAGENT = /:subagent:/;
const GROUP_CHAT = /:(?:group|channel):/;
const DIRECT_CHAT = /:(?:direct|dm):/;

/**
 * OpenClaw loads a plugin several times in one process, and sends one conversation's events to different copies.
 * @type {Map<string, Conversation>}
 */
const bySessionKey = /** @type {Record<symbol, Map<string, Conversation>>} */ (/** @type {object} */ (globalThis))[
  Symbol.for("rouse.conversations.1")
] ??= new Map();

export class Conversation {
  /** @type {string | undefined} Known from the first run on. */
  cwd;
  /** @type {Request["restore"]} Why Rouse's text is due. */
  due = "fresh";
  /** Rouse's text from the start or the last compaction, and the last that it added to a prompt. */
  lasting = { restored: "", added: "" };
  /** @type {Message[]} */
  untold = [];
  /** @type {Map<string, Record<string, unknown>>} The parameters of tool calls that have no result yet. */
  calls = new Map();
  /** @type {string | undefined} Why the coming run is refused. */
  refusal;
  /** @type {string | undefined} A subagent's: the session key of its parent. */
  parent;
  /** A subagent's: what it was asked. */
  task = "";
  hasUnreportedResult = false;
  hasOwnerSpoken = false;
  isInBackground = false;
  hasEnded = false;

  /**
   * @param {string} key
   * @param {string} session
   */
  constructor(key, session) {
    this.key = key;
    this.session = session;
  }

  get isSubagent() {
    return SUBAGENT.test(this.key);
  }

  /** Whether the owner's briefing and threads may be shown here, and what is said here may join them. */
  get isOwners() {
    return !this.isSubagent && !GROUP_CHAT.test(this.key) && (this.hasOwnerSpoken || !DIRECT_CHAT.test(this.key));
  }

  /** @param {Message} message */
  keep(message) {
    if (this.isOwners && !this.isInBackground) this.untold = [...this.untold, message].slice(-MESSAGE_LIMIT);
  }

  /**
   * @param {Omit<Request, "session">} fields
   * @returns {Request}
   */
  request(fields) {
    return { session: this.session, agent: this.isOwners ? undefined : "other", cwd: this.cwd, ...fields };
  }

  /** Before the first run there is no folder to file them under. */
  takeUntold() {
    return this.cwd ? this.untold.splice(0) : [];
  }
}

/** @param {string | undefined} key */
export function knownConversation(key) {
  const conversation = bySessionKey.get(key ?? "");
  return conversation?.hasEnded ? undefined : conversation;
}

/**
 * The conversation now under this key: a new one if the session was reset since the last look.
 * @param {Api} api
 * @param {string} key
 */
export function currentConversation(api, key) {
  const previous = bySessionKey.get(key);
  const session = storedSession(api, key);
  const goesOn = previous && !previous.hasEnded && (session ?? previous.session) === previous.session;
  const conversation = goesOn ? previous : new Conversation(key, session ?? crypto.randomUUID());
  if (previous && !goesOn) conversation.due = "cleared";
  // Inserted anew, so that the first key is the one that was used longest ago.
  bySessionKey.delete(key);
  bySessionKey.set(key, conversation);
  if (bySessionKey.size > CONVERSATION_LIMIT) bySessionKey.delete(bySessionKey.keys().next().value ?? "");
  return conversation;
}

/**
 * OpenClaw's session id survives a reset. With the time of the start it does not, yet survives a restart.
 * @param {Api} api
 * @param {string} sessionKey
 */
export function storedSession(api, sessionKey) {
  try {
    const entry = api.runtime?.agent?.session?.getSessionEntry?.({ sessionKey });
    return entry?.sessionStartedAt ? `${entry.sessionId}-${entry.sessionStartedAt}` : undefined;
  } catch {
    return undefined;
  }
}
