// Plays a host: sends its events to the installed hooks, and reads their answers as that host would.
import { sizeOf } from "../../core/fit.ts";
import type { Cap } from "../../core/host.ts";
import type { Hook, MockChat, MockEvent, Probe } from "../../hosts/probe.ts";
import { wordsOf } from "../../hosts/shared/hook_groups.ts";
import { appendText } from "../../platform/files.ts";
import { asList, asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { now, randomId } from "../../platform/system.ts";
import { fault } from "../../core/finding.ts";
import { launchOf } from "./command_line.ts";
import type { Launcher } from "./launcher.ts";
import { isResident } from "../../hosts/shared/own_hooks.ts";
import { filledInput } from "./server.ts";

export interface MockResult {
  /** How many hooks were run. */
  calls: number;
  /** Whether one of them did not start or did not end well. The launcher's findings say why. */
  failed: boolean;
  /** What reached the model, with its pages put back together. */
  context: string;
  /** The cap that an answer went over, so that the host would have cut it. */
  overflowed?: Cap;
  refused: boolean;
  /** Of the slowest event. */
  milliseconds: number;
}

const PAGE_LABEL = /^\[Rouse (\w+), part (\d+) of \d+ [^\n]*\n/;

export class MockHost {
  constructor(readonly probe: Probe, readonly hooks: Hook[], readonly launcher: Launcher, readonly cap?: Cap) {}

  newChat(cwd: string): MockChat {
    const session = `doctor-${randomId()}`;
    const name = this.probe.transcriptName?.(session) ?? `${session}.jsonl`;
    return { session, cwd, transcript: join(this.launcher.scratch.folder, name) };
  }

  async play(chat: MockChat, events: MockEvent[]): Promise<MockResult> {
    const result: MockResult = { calls: 0, failed: false, context: "", refused: false, milliseconds: 0 };
    const contexts: string[] = [];
    for (const mock of events) {
      for (const record of mock.records ?? []) appendText(chat.transcript, `${JSON.stringify(record)}\n`);
      const due = this.hooks.filter((hook) => hook.event === mock.event && matches(hook.matcher, mock.subject));
      const started = now();
      const texts = await Promise.all(due.map((hook) => this.#call(hook, mock, chat)));
      result.milliseconds = Math.max(result.milliseconds, now() - started);
      result.calls += due.length;
      for (const [index, text] of texts.entries()) {
        const output = text ? this.#parse(text, due[index]!) : undefined;
        result.failed ||= text !== "" && !output;
        if (!output) continue;
        result.refused ||= this.probe.refuses(output);
        const context = this.probe.contextOf(output, mock) ?? "";
        const cap = this.probe.capOf ? this.probe.capOf(due[index]!.entry) : this.cap;
        if (cap && sizeOf(context, cap.unit) > cap.limit) result.overflowed = cap;
        else contexts.push(context);
      }
    }
    return { ...result, context: joinPages(contexts) };
  }

  async #call(hook: Hook, { payload }: MockEvent, { cwd }: MockChat): Promise<string | undefined> {
    const { entry, file } = hook;
    if (isResident(entry)) {
      const call = { name: entry.tool, arguments: filledInput(entry.input, payload) };
      const answer = await this.launcher.askServer("tools/call", call, cwd);
      return answer && (asText(asObject(asList(answer.content)[0]).text) ?? "");
    }
    const variables = variablesFor(this.probe, cwd);
    return await this.launcher.run({
      words: launchOf(hook, this.probe, this.launcher.scratch.home.root, variables),
      program: wordsOf(entry)[0]!,
      file,
      input: JSON.stringify(payload),
      cwd,
      variables,
      timeoutMs: Number(entry.timeout) * (this.probe.timeoutUnitMs ?? 1_000),
    });
  }

  #parse(text: string, { file }: Hook): JsonObject | undefined {
    const output = parseObject(text);
    if (output) return output;
    this.launcher.findings.push(fault(`A hook in ${file} answers with something other than JSON.`, this.launcher.cure));
  }
}

/** What the host adds to a hook's environment. */
export function variablesFor({ folderVariable }: Probe, folder: string): Record<string, string> {
  return { PWD: folder, ...(folderVariable && { [folderVariable]: folder }) };
}

function matches(matcher: string | undefined, subject: string | undefined): boolean {
  if (!matcher || matcher === "*" || subject === undefined) return true;
  if (/^[\w|, ]+$/.test(matcher)) return matcher.split(/[|, ]+/).includes(subject);
  try {
    return new RegExp(matcher).test(subject);
  } catch {
    return false;
  }
}

function joinPages(contexts: string[]): string {
  const parts = new Map<string | number, Map<number, string>>();
  for (const [index, context] of contexts.entries()) {
    const [label = "", part = index, page = 1] = PAGE_LABEL.exec(context) ?? [];
    parts.set(part, (parts.get(part) ?? new Map()).set(Number(page), context.slice(label.length)));
  }
  return [...parts.values()].map((pages) => [...pages].sort(([a], [b]) => a - b).map(([, text]) => text).join(""))
    .filter(Boolean).join("\n\n");
}
