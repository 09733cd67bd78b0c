// @ts-check
// What the plugin does at each of OpenClaw's events.
/** @import { Request, Response, Settings } from "../protocol.ts" */
/** @import { Api, CommandEvent, Context, Events, HostMessage } from "./host.d.ts" */
/** @import { Binary } from "./binary.js" */
/** @import { Conversation } from "./conversations.js" */
import { currentConversation, knownConversation, storedSession } from "./conversations.js";
import { isFromHuman, summarise, textOf, toolUse } from "./messages.js";

/** Runs that no one asked for just now. They are guarded, but neither open a conversation nor join its thread. */
const BACKGROUND = ["heartbeat", "cron", "memory"];
/** Reasons for `session_end` after which the conversation goes on. */
const PAUSES = ["shutdown", "restart", "compaction"];

export class Lifecycle {
  /**
   * @param {Api} api
   * @param {Settings} settings
   * @param {Binary} binary
   */
  constructor(api, settings, binary) {
    this.api = api;
    this.settings = settings;
    this.binary = binary;
  }

  /**
   * What is returned lasts for one run, so the same text is returned again at each, where it can be cached.
   * @param {Events["before_prompt_build"]} event
   * @param {Context} context
   */
  async prompt(event, { sessionKey, workspaceDir, trigger = "", inputProvenance }) {
    if (!sessionKey) return undefined;
    const conversation = currentConversation(this.api, sessionKey);
    conversation.cwd = workspaceDir ?? conversation.cwd;
    conversation.isInBackground = BACKGROUND.includes(trigger);
    conversation.refusal = undefined;
    let passing;
    if (!conversation.isInBackground) passing = await this.#consult(conversation, event, isFromHuman(inputProvenance));
    // The prompt was written, and kept, before the kind of run was known.
    else if (conversation.untold.at(-1)?.role === "user") conversation.untold.pop();
    const lasting = Object.values(conversation.lasting).filter(Boolean).join("\n\n");
    return { appendSystemContext: lasting || undefined, prependContext: passing };
  }

  /** @param {Context} context */
  gate({ sessionKey }) {
    const refusal = knownConversation(sessionKey)?.refusal;
    return refusal
      ? { outcome: "block", reason: "Rouse holds this conversation", message: refusal }
      : { outcome: "pass" };
  }

  /**
   * @param {Events["before_tool_call"]} event
   * @param {Context} context
   */
  async tool({ toolName, toolKind, params }, { sessionKey = "" }) {
    // In code mode `exec` runs JavaScript, and each tool that it calls comes here by itself.
    if (!this.settings.tools.includes(toolName) || toolKind === "code_mode_exec") return undefined;
    const conversation = knownConversation(sessionKey) ?? currentConversation(this.api, sessionKey);
    const response = await this.#tell(conversation, { event: "tool", tool: toolUse(toolName, params) });
    return response?.refusal ? { block: true, blockReason: response.refusal } : undefined;
  }

  /**
   * OpenClaw may ask for a summary right after a run's last message, without waiting for any hook but this
   * synchronous one. So that is when the run is saved.
   * @param {HostMessage} message
   * @param {Context} context
   */
  written(message, { sessionKey }) {
    // OpenClaw writes its own announcements as an assistant too.
    if (!sessionKey || message.provider === "openclaw") return;
    const conversation = message.role === "user" ? this.#hear(message, sessionKey) : knownConversation(sessionKey);
    if (!conversation || !this.settings.records) return;
    const summary = summarise(message, conversation.calls);
    if (summary) conversation.keep(summary);
    if (message.role !== "assistant" || message.stopReason === "toolUse") return;
    conversation.calls.clear();
    const reply = summary?.role === "assistant" ? summary.text : undefined;
    if (conversation.isSubagent && reply) this.#returnResult(conversation, reply);
    else this.#saveBlocking(conversation, reply ? { event: "reply", text: reply } : { event: "checkpoint" });
  }

  /** @param {Context} context */
  runEnded({ sessionKey }) {
    const conversation = knownConversation(sessionKey);
    if (conversation) conversation.isInBackground = false;
    return this.checkpoint({ sessionKey });
  }

  /** @param {Context} context */
  async checkpoint({ sessionKey }) {
    const conversation = knownConversation(sessionKey);
    if (conversation?.cwd && conversation.untold.length > 0) await this.#tell(conversation, { event: "checkpoint" });
  }

  /**
   * @param {Events["after_compaction"]} event
   * @param {Context} context
   */
  compacted({ compactedCount }, { sessionKey }) {
    if (!sessionKey || compactedCount === 0) return;
    const conversation = currentConversation(this.api, sessionKey);
    conversation.due = "compacted";
    conversation.keep({ role: "compaction", at: Date.now() });
  }

  /** @param {CommandEvent} event */
  async reset({ sessionKey, context: { workspaceDir } }) {
    const conversation = currentConversation(this.api, sessionKey);
    conversation.hasEnded = true;
    await this.#tell(conversation, { event: "reset", cwd: conversation.cwd ?? workspaceDir });
  }

  /**
   * For a session that expires or is deleted. After `/new` this comes late, perhaps when the next has begun.
   * @param {Events["session_end"]} event
   * @param {Context} context
   */
  async sessionEnded({ reason = "" }, { sessionKey }) {
    if (PAUSES.includes(reason)) return await this.checkpoint({ sessionKey });
    const conversation = knownConversation(sessionKey);
    if (!conversation?.cwd || storedSession(this.api, conversation.key) === conversation.session) return;
    conversation.hasEnded = true;
    await this.#tell(conversation, { event: "reset" });
  }

  /**
   * @param {Events["subagent_spawned"]} event
   * @param {Context} context
   */
  spawned({ childSessionKey }, { requesterSessionKey }) {
    currentConversation(this.api, childSessionKey).parent = requesterSessionKey;
  }

  /**
   * Brings the lasting text up to date, and returns what is for this run only.
   * @param {Conversation} conversation
   * @param {Events["before_prompt_build"]} event
   * @param {boolean} isHuman
   */
  async #consult(conversation, { prompt, currentUserMessage, messages }, isHuman) {
    const isNew = conversation.due === "fresh" || conversation.due === "cleared";
    if (isNew && messages.length > 0 && conversation.isOwners) conversation.due = "resumed";
    // The thread that is restored shows the result.
    if (isHuman && conversation.hasUnreportedResult) conversation.due ??= "compacted";
    const restore = conversation.due;
    const text = isHuman && conversation.isOwners ? currentUserMessage ?? prompt : undefined;
    if (!restore && text === undefined) return undefined;

    const fields = /** @type {const} */ ({ event: "prompt", restore, text });
    const response = restore === "compacted"
      ? await this.#tell(conversation, fields, this.settings.slowSeconds)
      : this.#announce(await this.binary.call(conversation.request(fields), this.settings.slowSeconds));
    if (text !== undefined) conversation.refusal = response?.refusal;
    if (!response || response.passing) return response?.context;
    if (restore) {
      conversation.lasting = { restored: response.context ?? "", added: "" };
      conversation.due = undefined;
      conversation.hasUnreportedResult = false;
    } else if (response.context) conversation.lasting.added = response.context;
  }

  /**
   * @param {HostMessage} message
   * @param {string} sessionKey
   */
  #hear(message, sessionKey) {
    const conversation = currentConversation(this.api, sessionKey);
    conversation.hasOwnerSpoken ||= message.__openclaw?.senderIsOwner === true;
    if (conversation.isSubagent) conversation.task ||= textOf(message);
    if (message.provenance?.sourceTool?.startsWith("subagent_")) conversation.hasUnreportedResult = false;
    return conversation;
  }

  /**
   * @param {Conversation} subagent
   * @param {string} text
   */
  #returnResult({ parent: key, task, cwd }, text) {
    if (!key) return;
    const parent = currentConversation(this.api, key);
    parent.cwd ??= cwd;
    parent.hasUnreportedResult = parent.isOwners;
    if (parent.isOwners) parent.untold.push({ role: "subagent", task, text, at: Date.now() });
    this.#saveBlocking(parent, { event: "checkpoint" });
  }

  /**
   * Sends the untold messages along, and keeps them for the next call if this one fails.
   * @param {Conversation} conversation
   * @param {Omit<Request, "session">} fields
   * @param {number} [seconds]
   */
  async #tell(conversation, fields, seconds) {
    const messages = conversation.takeUntold();
    const response = await this.binary.call(conversation.request({ ...fields, messages }), seconds);
    if (!response) conversation.untold.unshift(...messages);
    return this.#announce(response);
  }

  /**
   * @param {Conversation} conversation
   * @param {Omit<Request, "session">} fields
   */
  #saveBlocking(conversation, fields) {
    const messages = conversation.takeUntold();
    if (messages.length === 0) return;
    const response = this.binary.callBlocking(conversation.request({ ...fields, messages }));
    if (!this.#announce(response)) conversation.untold.unshift(...messages);
  }

  /** @param {Response | undefined} response */
  #announce(response) {
    if (response?.notice) this.api.logger?.info(response.notice);
    return response;
  }
}
