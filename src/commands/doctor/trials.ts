// What a host's hooks must deliver, tried on a made-up conversation.
import { STORY_GOAL, STORY_RULES } from "../demo/story.ts";
import { tildePath } from "../../platform/system.ts";
import type { RulesFile } from "../../reflexes/rules/collector.ts";
import { fault, type Finding, warning } from "../../core/finding.ts";
import { FOLLOWS } from "../../core/fit.ts";
import type { MockChat } from "../../hosts/probe.ts";
import { FORBIDDEN_COMMAND } from "./scratch.ts";
import type { MockHost, MockResult } from "./mock_host.ts";

export interface Trial {
  name: "rules" | "thread" | "rail" | "server";
  /** Skipped: switched off, or left out of entries written by hand. */
  result: "ok" | "failed" | "skipped";
  detail: string;
  milliseconds?: number;
}

export interface RealRules {
  worktree: string;
  files: RulesFile[];
}

type Compacted = MockResult & { chat: MockChat };

const REPLY = "I will write one row for each order line.";
/** Early in the goal, so that the smallest budget keeps it. */
const GOAL_WORDS = STORY_GOAL.slice(0, 26);

export class Trials {
  readonly results: Trial[] = [];
  readonly findings: Finding[] = [];
  #sample?: Promise<Compacted>;

  /** `isPromised` is false for entries written by hand, which need not do everything. */
  constructor(readonly host: MockHost, readonly isPromised: boolean) {}

  skip(name: Trial["name"], detail: string): void {
    this.results.push({ name, result: "skipped", detail });
  }

  /** Without real rules, those of the made-up project are tried. */
  async rules(real?: RealRules): Promise<void> {
    const result = await (real ? this.#compactIn(real.worktree) : this.#compactSample());
    const files = real?.files ?? [{ path: "a made-up AGENTS.md", text: STORY_RULES, size: STORY_RULES.length }];
    const lost = files.find(({ text }) => !result.context.includes(text));
    const named = files.map(({ path, size }) => `${tildePath(path)} (${size} bytes)`).join(", ");
    if (lost && result.context.includes(FOLLOWS) && await this.#followsInPages(result, files)) {
      const message = `${tildePath(lost.path)} has outgrown the entries, so after a compaction its end comes late.`;
      this.findings.push(warning(message, this.host.probe.nextPage ? "Shorten it." : this.host.launcher.cure));
      return this.#record("rules", result, `in pages after a compaction: ${named}`);
    }
    const cap = result.overflowed ?? (lost && result.context.includes(lost.path) ? this.host.cap : undefined);
    const { cure } = this.host.launcher;
    const failure = lost && fault(
      `After a compaction ${lost.path} does not arrive whole${
        cap ? `: the host takes ${cap.limit} ${cap.unit === "bytes" ? "bytes" : "characters"} from each hook` : ""
      }.`,
      cap ? `${cure} If it still does not fit, shorten the file.` : cure,
    );
    this.#record("rules", result, `whole after a compaction: ${named}`, failure);
  }

  async thread(): Promise<void> {
    const result = await this.#compactSample();
    const failure = fault("After a compaction the thread does not come back.", this.host.launcher.cure);
    const isBack = result.context.includes(GOAL_WORDS);
    this.#record("thread", result, "back after a compaction", isBack ? undefined : failure);
  }

  async rail(): Promise<void> {
    const { host } = this;
    const chat = host.newChat(host.launcher.scratch.sample);
    const forbidden = await host.play(chat, [host.probe.shell(chat, FORBIDDEN_COMMAND)]);
    const harmless = await host.play(chat, [host.probe.shell(chat, "ls")]);
    const flaw = forbidden.refused ? "stops a harmless command" : "does not answer";
    const failure = forbidden.refused && !harmless.refused
      ? undefined
      : fault(`The safety rail ${flaw}.`, host.launcher.cure);
    this.#record("rail", forbidden, "stops a forbidden command, lets ls pass", failure);
  }

  #compactSample(): Promise<Compacted> {
    return this.#sample ??= this.#compactIn(this.host.launcher.scratch.sample);
  }

  async #followsInPages({ chat, context }: Compacted, files: { text: string }[]): Promise<boolean> {
    const { host } = this;
    for (let page = context; page !== ""; context += page) {
      page = (await host.play(chat, [host.probe.nextPage?.(chat) ?? host.probe.shell(chat, "ls")])).context;
    }
    // The last lines show that the pages came to their end. Others may be cut in two, or redacted.
    return files.every(({ text }) => context.includes(text.trimEnd().slice(-20)));
  }

  async #compactIn(folder: string): Promise<Compacted> {
    const { host } = this;
    const chat = host.newChat(folder);
    await host.play(chat, host.probe.turn(chat, STORY_GOAL, REPLY));
    return { ...await host.play(chat, host.probe.compaction?.(chat) ?? []), chat };
  }

  #record(name: Trial["name"], { calls, failed, milliseconds }: MockResult, detail: string, failure?: Finding): void {
    if (!failure) return void this.results.push({ name, result: "ok", detail, milliseconds });
    if (calls === 0 && !this.isPromised) return this.skip(name, "no entry for it");
    const why = failed ? "the hook failed" : calls === 0 ? "no entry for it" : "not delivered";
    this.results.push({ name, result: "failed", detail: why });
    // A hook that failed has been reported, with the cause.
    if (!failed) this.findings.push(failure);
  }
}
