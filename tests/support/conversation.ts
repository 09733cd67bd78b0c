// One conversation on Claude Code or Codex: appends to a transcript in that host's format and fires the installed
// hooks. The host's cap is applied, so a test sees what a model would see. Commands are data and are never run.
import { assertEquals } from "@std/assert";
import { wordsOf } from "../../src/hosts/shared/hook_groups.ts";
import { dirname, IS_WINDOWS, join } from "../../src/platform/path.ts";
import { runProcess } from "./lab.ts";

export const HOOK_FILES = { "claude-code": ".claude/settings.json", "codex": ".codex/hooks.json" };
export const BOTH_HOSTS = Object.keys(HOOK_FILES);

export function installedEntries(lab, host, event, subject = "") {
  return [HOOK_FILES[host], join(lab.project, HOOK_FILES[host])].filter((file) => lab.exists(file))
    .flatMap((file) => lab.json(file).hooks?.[event] ?? [])
    .filter(({ matcher }) => !matcher || new RegExp(`^(?:${matcher})$`).test(subject))
    .flatMap((group) => group.hooks)
    .filter(({ type }) => type === "command");
}

/** What all the entries for one event say together. `outputs` holds each entry's document. */
export async function fire(lab, host, payload, env = {}) {
  const entries = installedEntries(lab, host, payload.hook_event_name, payload.tool_name ?? payload.source);
  const outputs = await Promise.all(entries.map(async (entry) => {
    const direct = lab.hookCommand.length > 1 ? [...lab.hookCommand, ...wordsOf(entry).slice(1)] : wordsOf(entry);
    const argv = lab.hookCommand.length > 1 || IS_WINDOWS ? direct : ["/bin/sh", "-c", entry.command];
    const done = await runProcess(argv, {
      cwd: payload.cwd,
      env: { ...lab.env, ...env },
      stdin: JSON.stringify(payload),
    });
    assertEquals([done.code, done.stderr], [0, ""]);
    return done.stdout ? JSON.parse(done.stdout) : {};
  }));
  if (["Stop", "PreCompact", "SessionEnd"].includes(payload.hook_event_name)) await lab.settle();
  const own = outputs.map((output) => output.hookSpecificOutput ?? {});
  const contexts = own.flatMap(({ additionalContext: text }, index) =>
    text ? [asDelivered(host, entries[index], text)] : []
  );
  return {
    outputs: outputs.filter((output) => Object.keys(output).length > 0),
    contexts,
    context: contexts.join("\n"),
    verdict: own.find((output) => output.permissionDecision)?.permissionDecision,
    reason: own.find((output) => output.permissionDecisionReason)?.permissionDecisionReason,
    rewrite: own.find((output) => output.updatedInput)?.updatedInput,
    stopped: outputs.some((output) => output.continue === false || output.decision === "block"),
    toUser: outputs.flatMap((output) => output.systemMessage ?? output.stopReason ?? output.reason ?? []).join("\n"),
  };
}

function asDelivered(host, entry, text) {
  if (host === "claude-code") return text.length <= 10_000 ? text : text.slice(0, 2_000);
  return entry.additionalContextLimit === 0 || new TextEncoder().encode(text).length <= 10_000
    ? text
    : text.slice(0, 2_000);
}

/** The pages found in these texts, in order and without their labels. */
export function joinPages(contexts, part = "rules") {
  const label = new RegExp(`^\\[Rouse ${part}, part (\\d+) of \\d+ [^\\n]*\\n`);
  return contexts.filter((text) => label.test(text))
    .sort((a, b) => label.exec(a)[1] - label.exec(b)[1])
    .map((text) => text.replace(label, "")).join("");
}

export class Conversation {
  constructor(lab, host, cwd = lab.project) {
    Object.assign(this, { lab, host, cwd, id: crypto.randomUUID(), claude: host === "claude-code", calls: 0 });
    /** Added to the clock in timestamps: negative for a conversation in the past. */
    this.timeShift = 0;
    this.transcript = lab.path(
      this.claude
        ? `.claude/projects/${cwd.replace(/[^A-Za-z0-9]/g, "-")}/${this.id}.jsonl`
        : `.codex/sessions/2026/12/25/rollout-2026-12-25T10-00-00-${this.id}.jsonl`,
    );
    Deno.mkdirSync(dirname(this.transcript), { recursive: true });
    /** False writes the transcript without firing hooks, as before Rouse was installed. */
    this.hooked = true;
    if (!this.claude) this.append({ type: "session_meta", payload: { id: this.id, cwd, thread_source: "user" } });
  }

  payload(event, fields = {}) {
    return { session_id: this.id, transcript_path: this.transcript, cwd: this.cwd, hook_event_name: event, ...fields };
  }

  fire(event, fields) {
    return this.hooked ? fire(this.lab, this.host, this.payload(event, fields)) : undefined;
  }

  append(record) {
    const timestamp = new Date(Date.now() + this.timeShift).toISOString();
    const links = { parentUuid: this.parent ?? null, uuid: this.parent = crypto.randomUUID() };
    const own = this.claude ? { ...links, sessionId: this.id, cwd: this.cwd, gitBranch: this.branch } : {};
    Deno.writeTextFileSync(this.transcript, `${JSON.stringify({ ...record, timestamp, ...own })}\n`, { append: true });
  }

  message(role, content, fields = {}) {
    this.append({ type: role, message: { role, content }, ...fields });
  }

  item(type, fields) {
    this.append({ type: "event_msg", payload: { type: "item_completed", item: { type, ...fields } } });
  }

  toolCall(name, input, content, failed = false) {
    const id = `toolu_${++this.calls}`;
    this.message("assistant", [{ type: "tool_use", id, name, input }]);
    this.message("user", [{ type: "tool_result", tool_use_id: id, content, is_error: failed }]);
  }

  /** Takes back the last turn, as `/rewind` does. */
  rewind() {
    if (this.claude) this.parent = this.beforePrompt;
    else this.append({ type: "event_msg", payload: { type: "thread_rolled_back", num_turns: 1 } });
  }

  /** Starts a fork. Codex names the parent's file; Claude Code copies its records, later, and names nothing. */
  async fork() {
    const fork = new Conversation(this.lab, this.host, this.cwd);
    if (!this.claude) {
      const base = { thread_id: this.id, end_byte_offset: Deno.statSync(this.transcript).size };
      this.lab.write(fork.transcript, "");
      const payload = { id: fork.id, cwd: this.cwd, forked_from_id: this.id, history_base: base };
      fork.append({ type: "session_meta", payload });
    }
    fork.opening = await fork.start("fork");
    if (this.claude) this.lab.write(fork.transcript, this.lab.read(this.transcript).replaceAll(this.id, fork.id));
    return Object.assign(fork, { parent: this.parent, beforePrompt: this.beforePrompt, calls: this.calls });
  }

  start(source = "startup") {
    return this.fire("SessionStart", { source });
  }

  async user(text) {
    const answer = await this.fire("UserPromptSubmit", { prompt: text });
    this.beforePrompt = this.parent;
    if (this.claude) this.message("user", text, { promptSource: "typed" });
    else this.item("UserMessage", { content: [{ type: "text", text }] });
    return answer;
  }

  async say(text, endsTurn = true) {
    if (this.claude) this.message("assistant", [{ type: "text", text }]);
    else this.item("AgentMessage", { content: [{ type: "Text", text }] });
    if (endsTurn) return await this.fire("Stop", { last_assistant_message: text });
  }

  /** Records a command and its result. */
  ran(command, output = "", code = 0) {
    if (this.claude) this.toolCall("Bash", { command }, code ? `Exit code ${code}\n${output}` : output, code !== 0);
    else {this.item("CommandExecution", {
        command: ["/bin/bash", "-lc", command],
        aggregated_output: output,
        exit_code: code,
      });}
  }

  /** Records an edit, and touches the file. */
  edited(path) {
    const target = this.lab.write(join(this.cwd, path), `${crypto.randomUUID()}\n`);
    if (this.claude) this.toolCall("Edit", { file_path: target }, "Updated.");
    else this.item("FileChange", { changes: { [target]: { type: "update" } }, status: "completed" });
  }

  plan(steps) {
    if (this.claude) {
      this.toolCall("TodoWrite", { todos: steps.map(({ step, status }) => ({ content: step, status })) }, "Updated.");
    } else {this.append({
        type: "response_item",
        payload: { type: "function_call", name: "update_plan", arguments: JSON.stringify({ plan: steps }) },
      });}
  }

  /** Asks the hooks about a shell command. */
  beforeShell(command, fields = {}) {
    return this.fire("PreToolUse", { tool_name: "Bash", tool_input: { command }, ...fields });
  }

  beforeEdit(path) {
    const patch = `*** Begin Patch\n*** Update File: ${path}\n*** End Patch\n`;
    return this.fire(
      "PreToolUse",
      this.claude
        ? { tool_name: "Edit", tool_input: { file_path: join(this.cwd, path) } }
        : { tool_name: "apply_patch", tool_input: { command: patch } },
    );
  }

  /** The host's summary says nothing, so only what Rouse kept can come back. */
  async compact() {
    await this.fire("PreCompact", { trigger: "auto" });
    if (!this.claude) this.append({ type: "compacted", payload: { message: "" } });
    const answer = await this.start("compact");
    if (this.claude) {
      this.append({ type: "system", subtype: "compact_boundary" });
      this.message("user", "Summary:\nWork is under way.", { isCompactSummary: true });
    }
    return answer;
  }

  end(reason = "other") {
    return this.fire("SessionEnd", { reason });
  }
}
