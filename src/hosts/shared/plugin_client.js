// How a plugin calls Rouse: with the payloads of Claude Code's hooks, one call at a time.
import { execFile } from "node:child_process";

/** The function that it returns never throws. Its result is `{}` when Rouse has nothing to say, or cannot be run. */
export function hookClient({ command: [program, ...args], seconds, tools }) {
  const run = (event, payload) =>
    new Promise((resolve) => {
      const options = { timeout: seconds[event] * 1000, killSignal: "SIGKILL", maxBuffer: 16 << 20, windowsHide: true };
      const child = execFile(program, args, options, (error, output) => resolve(error ? "" : output));
      child.stdin?.on("error", () => {}).end(JSON.stringify({ hook_event_name: event, ...payload }));
    }).then((output) => {
      const { systemMessage: notice, hookSpecificOutput: specific = {} } = JSON.parse(output || "{}");
      const { additionalContext: context, permissionDecision: decision, permissionDecisionReason: reason } = specific;
      return { context, notice, decision, reason };
    }).catch(() => ({}));

  let last = Promise.resolve({});
  /** `payloadOf` is called only for an event that Rouse wants. */
  return (event, payloadOf, tool) => {
    const isWanted = event in seconds && (tool === undefined || tools.includes(tool));
    return isWanted ? last = last.then(() => run(event, payloadOf())).catch(() => ({})) : Promise.resolve({});
  };
}
