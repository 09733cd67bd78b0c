// A throw-away home in which made-up conversations go through the real hooks and commands.
import type { Entry } from "../../core/entry.ts";
import { sampleTranscript } from "../../hosts/claude-code/sample.ts";
import { writeAtomically } from "../../platform/files.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { run } from "../../platform/process.ts";
import { now } from "../../platform/system.ts";

interface SessionFields {
  session_id: string;
  cwd: string;
  transcript_path?: string;
}

export class Sandbox {
  /** `program` starts Rouse. */
  constructor(readonly home: string, readonly program: string[]) {
    writeAtomically(
      join(home, ".rouse", "config.jsonc"),
      JSON.stringify({ projects: { code: { root: join(home, "code") } } }),
    );
  }

  /** Returns its folder. */
  addRepository(name: string, branch: string, rules: string): string {
    const folder = join(this.home, "code", name);
    writeAtomically(join(folder, "AGENTS.md"), rules);
    writeAtomically(join(folder, ".git", "HEAD"), `ref: refs/heads/${branch}\n`);
    return folder;
  }

  /** As Claude Code would have held it, up to its last reply. */
  async converse(session: string, cwd: string, branch: string, entries: Entry[], ago = 0): Promise<SessionFields> {
    const transcript = join(this.home, ".claude", "projects", cwd.replace(/\W/g, "-"), `${session}.jsonl`);
    for (const entry of entries) if (entry.kind === "edit") writeAtomically(join(cwd, entry.paths[0]!), "");
    writeAtomically(transcript, sampleTranscript(entries, { session, cwd, branch, at: now() - ago }));
    const chat = { session_id: session, cwd, transcript_path: transcript };
    // This event saves the thread as a reply does, and leaves no job running.
    await this.hook("claude-code", chat, { hook_event_name: "PreCompact" });
    return chat;
  }

  /** What the model and the user are told at a start. */
  async start(host: string, chat: SessionFields, source: string): Promise<{ context: string; notice?: string }> {
    const answer = await this.hook(host, chat, { hook_event_name: "SessionStart", source });
    const context = asText(asObject(answer?.hookSpecificOutput).additionalContext);
    if (!context) throw new Error("The hook brought nothing back. This is a fault in Rouse; please report it.");
    return { context, notice: asText(answer?.systemMessage) };
  }

  async hook(host: string, chat: SessionFields, fields: JsonObject): Promise<JsonObject | undefined> {
    return parseObject(await this.rouse(["hook", host], chat.cwd, JSON.stringify({ ...chat, ...fields })));
  }

  async rouse(args: string[], cwd: string, input = ""): Promise<string> {
    const env = { HOME: this.home, USERPROFILE: this.home, COLUMNS: "110" };
    return (await run([...this.program, ...args], { cwd, input, clearEnv: true, env, timeoutMs: 20_000 })).stdout
      .trimEnd();
  }
}
