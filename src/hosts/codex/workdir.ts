// Up to 0.153, Codex runs a command in the call's `workdir` but leaves that out of the hook's payload. The call is in
// the transcript by then.
import { withFile } from "../../platform/files.ts";
import { asObject, asText, parseObject } from "../../platform/json.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import { compareVersions } from "../../platform/version.ts";

const FIRST_WITH_WORKDIR = "0.154";
const OPENING_BYTES = 2048;
const TAIL_BYTES = 256 << 10;
const STRING = String.raw`"(?:[^"\\]|\\.)*"`;

export function workdirOf(transcript: string, command: string): string | undefined {
  return withFile(transcript, ({ size, read }) => {
    const version = /"cli_version":"([\d.]+)/.exec(decodeUtf8(read(0, OPENING_BYTES)))?.[1];
    if (!version || compareVersions(version, FIRST_WITH_WORKDIR) >= 0) return undefined;
    const lines = decodeUtf8(read(Math.max(0, size - TAIL_BYTES), TAIL_BYTES)).split("\n");
    for (const line of lines.reverse()) {
      const call = line.includes('_call"') ? callFor(command, line) : undefined;
      if (call) return call.workdir;
    }
  });
}

function callFor(command: string, line: string): { workdir?: string } | undefined {
  const payload = asObject(parseObject(line)?.payload);
  const parsed = parseObject(asText(payload.arguments) ?? "");
  if (parsed) return (parsed.cmd ?? parsed.command) === command ? { workdir: asText(parsed.workdir) } : undefined;
  // In code mode the calls are JavaScript, where only literal strings can be read.
  for (const code of (asText(payload.input) ?? "").split(/\b(?:exec|shell)_command\(/).slice(1)) {
    const field = (names: string) => {
      const literal = new RegExp(`\\b(?:${names})"?\\s*:\\s*(${STRING})`).exec(code)?.[1];
      return literal && asText(parseObject(`{"value":${literal}}`)?.value);
    };
    if (field("cmd|command") === command) return { workdir: field("workdir") };
  }
}
