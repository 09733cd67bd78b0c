// Connects pi's events to Rouse.
export function connect(pi, hook) {
  /** For the model, with the next prompt. */
  let waiting = [];
  /** What Rouse said after the latest compaction. pi does not store it, so each request gets it again. */
  let restored;

  async function fire(event, context, fields = {}) {
    const session = context.sessionManager;
    const common = { session_id: session.getSessionId(), transcript_path: session.getSessionFile(), cwd: context.cwd };
    const answer = await hook(event, () => ({ ...common, ...fields }), fields.tool_name);
    if (answer.notice && context.hasUI) context.ui.notify(answer.notice, "info");
    return answer;
  }

  const messageOf = (content) => ({ customType: "rouse", content, display: false });

  pi.on("session_start", async ({ reason }, context) => {
    const hasHistory = context.sessionManager.getEntries().some(({ type }) => type === "message");
    const source = hasHistory ? "resume" : reason === "new" ? "clear" : "startup";
    waiting = [(await fire("SessionStart", context, { source })).context];
  });

  pi.on("input", async ({ text, source, streamingBehavior }, context) => {
    if (source === "extension") return;
    const told = (await fire("UserPromptSubmit", context, { prompt: text })).context;
    if (told && streamingBehavior) pi.sendMessage(messageOf(told), { deliverAs: "steer" });
    else waiting.push(told);
  });

  pi.on("before_agent_start", () => {
    const content = waiting.splice(0).filter(Boolean).join("\n\n");
    return content ? { message: messageOf(content) } : undefined;
  });

  pi.on("context", async ({ messages }, context) => {
    const index = messages.findIndex(({ role }) => role === "compactionSummary");
    if (index < 0) return;
    const { timestamp } = messages[index];
    if (restored?.timestamp !== timestamp) {
      restored = { timestamp, text: (await fire("SessionStart", context, { source: "compact" })).context };
    }
    if (!restored.text) return;
    return { messages: messages.toSpliced(index + 1, 0, { role: "custom", ...messageOf(restored.text), timestamp }) };
  });

  pi.on("tool_call", async ({ toolName, input }, context) => {
    // Not the whole input, which for an edit is a file's content.
    const fields = { tool_name: toolName, tool_input: { command: input.command, path: input.path } };
    const { decision, reason } = await fire("PreToolUse", context, fields);
    if (!decision) return;
    if (decision === "deny" || !context.hasUI) return { block: true, reason };
    const agreed = await context.ui.confirm("Run this command?", `${input.command}\n\n${reason}`);
    return agreed ? undefined : { block: true, reason: `The user declined. ${reason}` };
  });

  pi.on("agent_end", async ({ messages }, context) => {
    const parts = messages.findLast(({ role }) => role === "assistant")?.content ?? [];
    await fire("Stop", context, { last_assistant_message: parts.flatMap(({ text }) => text ?? []).join("\n") });
  });
  pi.on("session_before_compact", async (_, context) => void await fire("PreCompact", context));
  pi.on("session_shutdown", async (_, context) => void await fire("SessionEnd", context));
}
