// @ts-check
// What the plugin does at each of OpenClaw's events.
/** @import { Settings } from "../protocol.ts" */
/** @import { Api, CommandEvent, Context, Events, HostMessage } from "./host.d.ts" */
/** @import { Binary } from "./binary.js" */
import { Conversation, currentConversation, knownConversation, sessionOf } from "./conversations.js";
import { isFromHuman, summarise, textOf, toolUse } from "./messages.js";

/** Runs that no one asked for just now. They are guarded, but neither open a conversation nor join its thread. */
const BACKGROUND = ["heartbeat", "cron", "memory"];
/** The reasons for `session_end` that end a conversation and come with no command. */
const EXPIRIES = ["idle", "daily", "deleted"];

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
  async prompt(event, context) {
    const { sessionKey, workspaceDir, trigger = "" } = context;
    if (!sessionKey) return undefined;
    const conversation = this.#current(sessionKey);
    // A history at the first run that is seen: the conversation is older than this process.
    if (!conversation.cwd && conversation.due === "fresh" && conversation.isOwners && event.messages.length > 0) {
      conversation.due = "resumed";
    }
    conversation.cwd = workspaceDir ?? conversation.cwd;
    conversation.isInBackground = BACKGROUND.includes(trigger);
    conversation.refusal = undefined;
    const passing = conversation.isInBackground ? undefined : await this.#consult(conversation, event, context);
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
    const conversation = knownConversation(sessionKey) ?? this.#current(sessionKey);
    const response = await this.binary.tell(conversation, { event: "tool", tool: toolUse(toolName, params) });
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
    if (message.role === "user") return this.#hear(message, this.#current(sessionKey));
    const conversation = knownConversation(sessionKey);
    if (!conversation || conversation.isInBackground || !this.settings.records) return;
    const summary = summarise(message, conversation.calls);
    if (summary) conversation.keep(summary);
    if (message.role !== "assistant" || message.stopReason === "toolUse") return;
    conversation.calls.clear();
    const reply = summary?.role === "assistant" ? summary.text : undefined;
    if (conversation.isSubagent && reply) this.#returnResult(conversation, reply);
    else this.binary.tellBlocking(conversation, reply ? { event: "reply", text: reply } : { event: "checkpoint" });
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
    if (conversation?.runId && conversation.untold.length > 0) {
      await this.binary.tell(conversation, { event: "checkpoint" });
    }
  }

  /**
   * @param {Events["after_compaction"]} event
   * @param {Context} context
   */
  compacted({ compactedCount }, { sessionKey }) {
    if (!sessionKey || compactedCount === 0) return;
    const conversation = this.#current(sessionKey);
    conversation.due = "compacted";
    conversation.keep({ role: "compaction", at: Date.now() });
  }

  /**
   * From a chat this comes after the reset is stored, so only the event tells which conversation it was.
   * @param {CommandEvent} event
   */
  async reset({ sessionKey, context: { workspaceDir, previousSessionEntry, sessionEntry } }) {
    const known = knownConversation(sessionKey);
    const session = sessionOf(previousSessionEntry ?? sessionEntry) ?? known?.session;
    const conversation = known && known.session === session ? known : new Conversation(sessionKey, session);
    conversation.cwd ??= workspaceDir;
    await this.#end(conversation);
  }

  /**
   * @param {Events["session_end"]} event
   * @param {Context} context
   */
  async sessionEnded({ reason = "" }, { sessionKey }) {
    const known = knownConversation(sessionKey);
    if (!known || !EXPIRIES.includes(reason)) return await this.checkpoint({ sessionKey });
    await (reason === "deleted" ? this.#end(known) : this.#current(known.key).handover);
  }

  /**
   * @param {Events["subagent_spawned"]} event
   * @param {Context} context
   */
  spawned({ childSessionKey }, { requesterSessionKey }) {
    this.#current(childSessionKey).parent = requesterSessionKey;
  }

  /**
   * Ends the conversation that was under this key, if OpenClaw has replaced it.
   * @param {string} sessionKey
   */
  #current(sessionKey) {
    const known = knownConversation(sessionKey);
    const conversation = currentConversation(this.api, sessionKey);
    if (known && known !== conversation) conversation.handover = this.#end(known).catch(this.binary.warn);
    return conversation;
  }

  /** @param {Conversation} conversation */
  async #end(conversation) {
    conversation.hasEnded = true;
    if (conversation.cwd) await this.binary.tell(conversation, { event: "reset" });
  }

  /**
   * Brings the lasting text up to date, and returns what is for this run only.
   * @param {Conversation} conversation
   * @param {Events["before_prompt_build"]} event
   * @param {Context} context
   */
  async #consult(conversation, { prompt, currentUserMessage }, { runId = crypto.randomUUID(), inputProvenance }) {
    await conversation.handover;
    // A second attempt at a run has a prompt of OpenClaw's own.
    const isHuman = isFromHuman(inputProvenance) && runId !== conversation.runId;
    conversation.runId = runId;
    // The thread that is restored shows the result.
    if (isHuman && conversation.hasUnreportedResult) conversation.due ??= "compacted";
    const restore = conversation.due;
    const text = isHuman && conversation.isOwners ? currentUserMessage ?? prompt : undefined;
    if (!restore && text === undefined) return undefined;

    // At other prompts Rouse does not open the conversation's own thread, so the messages wait.
    const showsOwnThread = restore === "compacted" || restore === "resumed";
    const messages = showsOwnThread ? undefined : [];
    const fields = /** @type {const} */ ({ event: "prompt", restore, text, messages });
    const response = await this.binary.tell(conversation, fields, this.settings.slowSeconds);
    if (text !== undefined) conversation.refusal = response?.refusal;
    if (!response || response.passing) return response?.context;
    if (restore) {
      conversation.lasting = { restored: response.context ?? "", added: "" };
      conversation.due = undefined;
      if (showsOwnThread) conversation.hasUnreportedResult = false;
    } else if (response.context) conversation.lasting.added = response.context;
  }

  /**
   * @param {HostMessage} message
   * @param {Conversation} conversation
   */
  #hear(message, conversation) {
    const { provenance, idempotencyKey, __openclaw: sender } = message;
    const text = textOf(message);
    conversation.hasOwnerSpoken ||= sender?.senderIsOwner === true;
    if (provenance?.sourceTool?.startsWith("subagent_")) conversation.hasUnreportedResult = false;
    if (!idempotencyKey && (conversation.isInBackground || text === conversation.lastPrompt)) return;
    if (!this.settings.records || !isFromHuman(provenance)) return;
    conversation.lastPrompt = text;
    conversation.keep({ role: "user", text, at: Date.now() });
  }

  /**
   * @param {Conversation} subagent
   * @param {string} text
   */
  #returnResult({ parent: key, lastPrompt: task }, text) {
    const parent = key && this.#current(key);
    if (!parent || !parent.isOwners) return;
    parent.hasUnreportedResult = true;
    parent.keep({ role: "subagent", task, text, at: Date.now() });
    this.binary.tellBlocking(parent, { event: "checkpoint" });
  }
}
