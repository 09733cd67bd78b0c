// Connects OpenCode's events to Rouse.

/** All that Rouse needs of a tool's input. The rest may be a file's whole content. */
const inputOf = ({ command, workdir, filePath, patchText, todos, description } = {}) => (
  { command, workdir, filePath, patchText, todos, description }
);

export function connect({ client, directory }, hook) {
  const sessions = new Map();
  let idle;

  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, describe(id));
    return sessions.get(id);
  }

  // A subagent has a session of its own, below the user's.
  async function describe(id) {
    const { data } = await client.session.get({ path: { id } }).catch(() => ({}));
    const parent = data?.parentID && await sessionOf(data.parentID);
    const common = { session_id: parent?.common?.session_id ?? id, cwd: data?.directory ?? directory };
    return { id, common: { ...common, ...(parent && { agent_id: id }) }, steps: [] };
  }

  /** The steps that have been taken since the last call go along. */
  async function fire(event, session, fields = {}) {
    const payloadOf = () => ({ ...session.common, steps: session.steps.splice(0), ...fields });
    const answer = await hook(event, payloadOf, fields.tool_name);
    if (answer.notice) client.tui.showToast({ body: { message: answer.notice, variant: "info" } }).catch(() => {});
    return answer;
  }

  function record(session, step) {
    if (!session.common.agent_id) session.steps = [...session.steps.slice(-500), { at: Date.now(), ...step }];
  }

  async function lastMessageTime({ id }) {
    const { data } = await client.session.messages({ path: { id }, query: { limit: 1 } }).catch(() => ({}));
    const time = data?.at(-1)?.info.time;
    return data && (time?.completed ?? time?.created ?? 0);
  }

  async function prompt({ sessionID }, { message, parts }) {
    const session = await sessionOf(sessionID);
    if (session.common.agent_id) return;
    const { isStarted, hasLostMessages } = session;
    Object.assign(session, { isStarted: true, hasLostMessages: false });
    const last = !isStarted || hasLostMessages ? await lastMessageTime(session) : undefined;
    const undone = hasLostMessages ? { taken_back_after: last } : {};
    const told = [];
    if (!isStarted) told.push(await fire("SessionStart", session, { source: last ? "resume" : "startup" }));
    const typed = parts.filter(({ type, synthetic }) => type === "text" && !synthetic).map(({ text }) => text);
    if (typed.length > 0) told.push(await fire("UserPromptSubmit", session, { prompt: typed.join("\n"), ...undone }));
    const text = told.flatMap(({ context }) => context ?? []).join("\n\n");
    // Parts are ordered by their ids.
    const id = `${parts.at(-1)?.id ?? "prt_"}r`;
    if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", synthetic: true, text });
  }

  // OpenCode does not store this change, so each request gets the same text again.
  async function request(_, { messages }) {
    const summary = messages.findLast(({ info }) => info.role === "assistant" && info.summary && !info.error)?.info;
    const opening = summary && messages.find(({ info }) => info.id === summary.parentID);
    if (!opening) return;
    const session = await sessionOf(summary.sessionID);
    if (session.restored?.id !== summary.id) {
      session.restored = { id: summary.id, text: (await fire("SessionStart", session, { source: "compact" })).context };
    }
    const { text } = session.restored;
    const part = { id: "prt_rouse", sessionID: session.id, messageID: opening.info.id, type: "text", synthetic: true };
    if (text) opening.parts = [{ ...part, text }, ...opening.parts];
  }

  async function announced({ type, properties }) {
    // What /undo has taken back is removed at the next prompt.
    if (!["session.idle", "session.compacted", "message.removed"].includes(type)) return;
    const session = await sessionOf(properties.sessionID);
    if (type === "message.removed") return void (session.hasLostMessages = true);
    const { compaction } = session;
    session.compaction = undefined;
    if (type === "session.compacted") return compaction && record(session, compaction);
    const reply = session.steps.findLast(({ type }) => type === "reply")?.text;
    await fire("Stop", session, { last_assistant_message: reply });
  }

  return {
    "chat.message": prompt,
    "experimental.chat.messages.transform": request,
    "event": ({ event }) => idle = Promise.allSettled([idle, announced(event)]).then(() => {}),

    async "tool.execute.before"({ tool, sessionID }, { args }) {
      const fields = { tool_name: tool, tool_input: inputOf(args) };
      const { decision, reason } = await fire("PreToolUse", await sessionOf(sessionID), fields);
      if (decision) throw new Error(reason);
    },

    async "tool.execute.after"({ tool, sessionID, args }, result) {
      const text = tool === "bash" || tool === "task" ? result?.output : undefined;
      record(await sessionOf(sessionID), { tool, input: inputOf(args), text, exit: result?.metadata?.exit });
    },

    async "experimental.text.complete"({ sessionID }, { text }) {
      const session = await sessionOf(sessionID);
      if (session.compaction) session.compaction.text = text;
      else record(session, { type: "reply", text });
    },

    async "experimental.session.compacting"({ sessionID }) {
      const session = await sessionOf(sessionID);
      session.compaction = { type: "compaction" };
      await fire("PreCompact", session);
    },

    async "dispose"() {
      await idle;
      for (const session of await Promise.all(sessions.values())) {
        if (session.isStarted) await fire("SessionEnd", session);
      }
    },
  };
}
