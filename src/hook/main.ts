// `rouse hook`: whatever happens, one valid document or nothing, and exit code 0 unless that alone can refuse.
import { emptyAnswerTo } from "../hosts/table.ts";
import { readPayload, writeError, writeOut } from "../platform/stdio.ts";
import { homeOrNowhere } from "../state/home.ts";
import { handle } from "./handle.ts";
import { HOOK_FLAGS, readFlags } from "./options.ts";
import { swallow } from "../state/swallow.ts";

/** Returns the exit code, or undefined when standard input held nothing. */
export async function runHook(args: string[]): Promise<number | undefined> {
  // A missing file is an everyday answer here, and its stack trace would cost most of a millisecond.
  Error.stackTraceLimit = 0;
  const { options, unknown } = readFlags(args);
  const home = homeOrNowhere(options.home);
  let code: number | undefined = 0;
  await swallow(home, "hook", async () => {
    const payload = await readPayload();
    if (!payload) code = undefined;
    if (unknown) await rejectFlag(unknown);
    if (!payload) return;
    const handled = await swallow(home, "hook", () => handle(payload, home, options));
    const output = handled?.output ?? emptyAnswerTo(payload);
    if (handled?.refusal) {
      code = 2;
      writeError(`${handled.refusal}\n`);
    } else if (output) writeOut(`${output}\n`);
    await handled?.finish?.();
  });
  return code;
}

// Exit code 2 would block the user's prompt, so a mistyped entry is told on stderr and in the log instead.
async function rejectFlag(flag: string): Promise<never> {
  const { didYouMean } = await import("../platform/suggest.ts");
  const message = `rouse hook has no flag ${flag}.${didYouMean(flag, HOOK_FLAGS)}`;
  writeError(`${message}\n`);
  throw new Error(message);
}
