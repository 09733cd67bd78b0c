// On Windows, each process that Deno starts inherits this one's pipes, whatever its own streams are, and a host waits
// until they close. Only the system's own call can start one that inherits nothing.

/** It gets a console that is never shown, so the programs that it starts open no window either. */
const CREATE_NO_WINDOW = 0x0800_0000;
const INHERITS_NO_HANDLES = 0;
const STARTUP_INFO_BYTES = 104;

const KERNEL = {
  CreateProcessW: {
    parameters: ["buffer", "buffer", "pointer", "pointer", "i32", "u32", "pointer", "pointer", "buffer", "buffer"],
    result: "i32",
  },
  CloseHandle: { parameters: ["u64"], result: "i32" },
} as const;

/** Whether it has started. The first word is the program's absolute path. */
export function startWithoutHandles(words: string[], open = () => Deno.dlopen("kernel32.dll", KERNEL)): boolean {
  let kernel: ReturnType<typeof open>;
  try {
    kernel = open();
  } catch {
    return false;
  }
  const startup = new Uint32Array(STARTUP_INFO_BYTES / 4);
  startup[0] = STARTUP_INFO_BYTES;
  /** The handles of the process and its thread, then their ids. */
  const started = new BigUint64Array(3);
  const hasStarted = kernel.symbols.CreateProcessW(
    wide(words[0]!),
    wide(windowsCommandLine(words)),
    null,
    null,
    INHERITS_NO_HANDLES,
    CREATE_NO_WINDOW,
    null,
    null,
    startup,
    started,
  ) !== 0;
  if (hasStarted) started.subarray(0, 2).forEach((handle) => kernel.symbols.CloseHandle(handle));
  kernel.close();
  return hasStarted;
}

/** No shell reads this line. The program splits it, and takes backslashes for escapes only before a quote. */
export function windowsCommandLine(words: string[]): string {
  const escaped = (word: string) => word.replace(/(\\*)("|$)/g, (_, run, quote) => run + run + (quote && '\\"'));
  return words.map((word) => `"${escaped(word)}"`).join(" ");
}

function wide(text: string): Uint16Array<ArrayBuffer> {
  return Uint16Array.from(`${text}\0`.split(""), (unit) => unit.charCodeAt(0));
}
