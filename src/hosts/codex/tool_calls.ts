// A legacy rollout holds commands and patches only as the model's calls, and their outputs in later records.
import type { Entry } from "../../core/entry.ts";
import { asList, asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { isAbsolute, join } from "../../platform/path.ts";
import { clip } from "../../platform/text.ts";
import { textOf, textsOf } from "../shared/content.ts";
import { type CallsMemo, keepCall, memoText, takeCall } from "../shared/jsonl.ts";
import { patchedPaths } from "../shared/patch.ts";

type OpenCall = { command: string } | { paths: string[] } | { questions: [id: string, text: string][] };

/** By the call's id or, for a command that is still running, by its process. */
export type CallMemo = CallsMemo<OpenCall>;

const SHELL_TOOLS = ["shell", "shell_command", "exec_command"];

/** The command line in a string or in the arguments of a shell. */
export function commandLineOf(command: unknown): string {
  const words = asText(command) ? [command] : asList(command);
  const throughShell = words.length > 2 && /^-(?:l?c|Command)$/.test(asText(words.at(-2)) ?? "");
  return textsOf(throughShell ? words.slice(-1) : words).join(" ");
}

export function noteCall(item: JsonObject, memo: CallMemo): void {
  const input = parseObject(asText(item.arguments) ?? "") ?? {};
  const open = (call: OpenCall | undefined) => call && replaceCall(memo, item.call_id, call);
  if (item.name === "write_stdin") open(memo.calls?.find(([id]) => id === `process ${input.session_id}`)?.[1]);
  else if (item.name === "request_user_input") {
    open({
      questions: asList(input.questions).map(asObject).map(({ id, question }) => [memoText(id), memoText(question)]),
    });
  } else if (item.name === "apply_patch") open(patchOf(asText(item.input ?? input.input) ?? ""));
  else if (SHELL_TOOLS.includes(item.name as string)) {
    const command = commandLineOf(input.cmd ?? input.command);
    const isPatch = /^(?:cd \S+ && )?apply_patch\b/.test(command);
    open(isPatch ? patchOf(command, asText(input.workdir)) : { command: memoText(command) });
  }
}

export function outputEntries(item: JsonObject, memo: CallMemo): Entry[] {
  const call = takeCall(memo, item.call_id);
  if (!call) return [];
  const report = textOf(item.output);
  if ("questions" in call) {
    const answers = asObject(parseObject(report)?.answers);
    return call.questions.flatMap(([id, question]): Entry[] => {
      const text = textsOf(asObject(answers[id]).answers).join(", ");
      return text ? [{ kind: "prompt", text, question }] : [];
    });
  }
  const { exitCode, output, process } = resultOf(report);
  if (process) replaceCall(memo, `process ${process}`, call);
  if ("paths" in call) return exitCode === 0 || report.startsWith("Success") ? [{ kind: "edit", ...call }] : [];
  return exitCode === undefined ? [] : [{ kind: "command", command: call.command, output, exitCode }];
}

// The oldest versions wrote JSON, and later ones a few lines of facts above "Output:".
function resultOf(report: string): { exitCode?: number; output: string; process?: string } {
  const json = report.startsWith("{") ? parseObject(report) : undefined;
  const code = asObject(json?.metadata).exit_code;
  if (json) return { exitCode: typeof code === "number" ? code : undefined, output: asText(json.output) ?? "" };
  const facts = report.slice(0, 400).split("Output:", 1)[0]!;
  const exited = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(facts);
  return {
    exitCode: exited ? Number(exited[1]) : undefined,
    output: report.slice(facts.length + "Output:\n".length),
    process: /^Process running with session ID (\d+)/m.exec(facts)?.[1],
  };
}

function patchOf(patch: string, folder?: string): OpenCall {
  const paths = patchedPaths(patch).slice(0, 100).map((path) => clip(path, 1_000));
  return { paths: paths.map((path) => folder && !isAbsolute(path) ? join(folder, path) : path) };
}

function replaceCall(memo: CallMemo, id: unknown, call: OpenCall): void {
  takeCall(memo, id);
  keepCall(memo, asText(id) ?? "", call);
}
