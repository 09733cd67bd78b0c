// @ts-check
// What the plugin remembers of each conversation, in memory only.
/** @import { PluginMessage, PluginRequest } from "../protocol.ts" */
/** @import { Api, SessionEntry } from "./host.d.ts" */
import { createHash } from "node:crypto";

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
  /** @type {string | undefined} Of the latest run that was not in the background. */
  runId;
  /** @type {PluginRequest["restore"]} Why Rouse's text is due. */
  due = "fresh";
  /** Rouse's text from the start or the last compaction, and the last that it added to a prompt. */
  lasting = { restored: "", added: "" };
  /** @type {PluginMessage[]} */
  untold = [];
  /** @type {Map<string, Record<string, unknown>>} The parameters of tool calls that have no result yet. */
  calls = new Map();
  /** @type {string | undefined} Why the coming run is refused. */
  refusal;
  /** @type {string | undefined} A subagent's: the session key of its parent. */
  parent;
  lastPrompt = "";
  /** @type {Promise<unknown> | undefined} The saving of the conversation that this one replaced. */
  handover;
  hasUnreportedResult = false;
  hasOwnerSpoken = false;
  isInBackground = false;
  hasEnded = false;

  /**
   * @param {string} key
   * @param {string} [session]
   */
  constructor(key, session = crypto.randomUUID()) {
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

  /** @param {PluginMessage} message */
  keep(message) {
    if (this.isOwners) this.untold = [...this.untold, message].slice(-MESSAGE_LIMIT);
  }

  /**
   * @param {Omit<PluginRequest, "session">} fields
   * @returns {PluginRequest}
   */
  request(fields) {
    // What was said where only background runs take place is never told.
    const messages = fields.messages ?? (this.runId ? this.untold.splice(0) : []);
    return { session: this.session, agent: this.isOwners ? undefined : "other", cwd: this.cwd, ...fields, messages };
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
  const conversation = goesOn ? previous : new Conversation(key, session);
  if (previous && !goesOn) conversation.due = "cleared";
  // Inserted anew, so that the first key is the one that was used longest ago.
  bySessionKey.delete(key);
  bySessionKey.set(key, conversation);
  if (bySessionKey.size > CONVERSATION_LIMIT) bySessionKey.delete(bySessionKey.keys().next().value ?? "");
  return conversation;
}

/**
 * OpenClaw's session id survives a reset. With the time of the start it does not, yet survives a restart.
 * @param {SessionEntry | undefined} entry
 */
export function sessionOf(entry) {
  if (!entry?.sessionStartedAt) return undefined;
  // Hashed, since people tell conversations apart by the first few characters.
  return createHash("sha256").update(`${entry.sessionId} ${entry.sessionStartedAt}`).digest("hex").slice(0, 32);
}

/**
 * @param {Api} api
 * @param {string} sessionKey
 */
function storedSession(api, sessionKey) {
  try {
    return sessionOf(api.runtime?.agent?.session?.getSessionEntry?.({ sessionKey }));
  } catch {
    return undefined;
  }
}
