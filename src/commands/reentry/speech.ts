// The system's speech program. The script always arrives on standard input, never on a command line.
import { configuredCommand, findOnPath, run } from "../../platform/process.ts";
import { MINUTE, OS } from "../../platform/system.ts";
import { clip, oneLine } from "../../platform/text.ts";
import type { Config } from "../../state/config.ts";

interface SpeechProgram {
  name: string;
  command: string[];
}

/** Names the file to save to, for a configured command and for PowerShell. Empty means: speak aloud. */
const OUT_VARIABLE = "ROUSE_SPEECH_OUT";
const TIME_LIMIT_MS = 30 * MINUTE;
const WINDOWS_SCRIPT = [
  "$ErrorActionPreference = 'Stop'",
  "[Console]::InputEncoding = [Text.Encoding]::UTF8",
  "Add-Type -AssemblyName System.Speech",
  "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer",
  `if ($env:${OUT_VARIABLE}) { $voice.SetOutputToWaveFile($env:${OUT_VARIABLE}) }`,
  "$voice.Speak([Console]::In.ReadToEnd())",
  "$voice.Dispose()",
].join("; ");

const espeakArguments = (out?: string) => ["--stdin", ...(out ? ["-w", out] : [])];

/** In order of preference. Elsewhere than on macOS, `say` is another program. */
const PROGRAMS: { name: string; os?: string; arguments(out?: string): string[] }[] = [
  {
    name: "say",
    os: "darwin",
    arguments: (out) => out ? ["-o", out, ...(/\.wav$/i.test(out) ? ["--data-format=LEI16@22050"] : [])] : [],
  },
  { name: "powershell", os: "windows", arguments: () => ["-NoProfile", "-NonInteractive", "-Command", WINDOWS_SCRIPT] },
  { name: "espeak-ng", arguments: espeakArguments },
  { name: "espeak", arguments: espeakArguments },
];

/** Looks on PATH, so call it before confining. `out` is an absolute path. */
export function findSpeechProgram({ speech }: Config, out: string | undefined): SpeechProgram | undefined {
  if (speech.command) return { name: "speech.command", command: configuredCommand(speech.command) };
  for (const program of PROGRAMS) {
    const path = (program.os ?? OS) === OS && findOnPath(program.name);
    if (path) return { name: program.name, command: [path, ...program.arguments(out)] };
  }
  return undefined;
}

/** Returns why it failed, if it did. `folder` is where it runs, so that no repository can supply the program. */
export async function speak(
  { name, command }: SpeechProgram,
  script: string,
  { out, folder }: { out?: string; folder: string },
): Promise<string | undefined> {
  const options = { input: `${script}\n`, cwd: folder, env: { [OUT_VARIABLE]: out ?? "" }, timeoutMs: TIME_LIMIT_MS };
  const { code, startError, timedOut, stderr } = await run(command, { ...options, endsChildren: true });
  // Without a sound device espeak-ng reports an error and still exits 0.
  const reported = /^error: .*/m.exec(stderr)?.[0];
  if (code === 0 && !reported) return undefined;
  const cause = startError ?? (timedOut ? "it did not end" : clip(oneLine(reported ?? stderr), 200) || `exit ${code}`);
  return `${name} could not ${out ? "save the sound" : "speak"} (${cause})`;
}
