// @ts-check
// Runs the binary. A call that fails, or is not done in time, has no response.
/** @import { Request, Response } from "../protocol.ts" */
import { execFile, spawnSync } from "node:child_process";

/** Less than the 15 seconds after which OpenClaw would block the tool call. */
const QUICK_SECONDS = 10;
const BLOCKING_SECONDS = 5;
const OPTIONS =
  /** @type {const} */ ({ encoding: "utf8", killSignal: "SIGKILL", maxBuffer: 16 << 20, windowsHide: true });

export class Binary {
  /**
   * @param {string[]} command
   * @param {(error: unknown) => void} warn
   */
  constructor([program = "", ...args], warn) {
    this.program = program;
    this.args = args;
    this.warn = warn;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Response | undefined>}
   */
  call(request, seconds = QUICK_SECONDS) {
    return new Promise((resolve) => {
      const options = { ...OPTIONS, timeout: seconds * 1000 };
      const child = execFile(this.program, this.args, options, (error, output) => resolve(this.#read(error, output)));
      child.stdin?.on("error", () => {}).end(JSON.stringify(request));
    });
  }

  /**
   * For the one moment at which OpenClaw waits for nothing else.
   * @param {Request} request
   */
  callBlocking(request) {
    const options = { ...OPTIONS, timeout: BLOCKING_SECONDS * 1000, input: JSON.stringify(request) };
    const { error, status, signal, stdout } = spawnSync(this.program, this.args, options);
    return this.#read(error ?? (status !== 0 && `${this.program} ended with ${status ?? signal}`), stdout);
  }

  /**
   * @param {unknown} error
   * @param {string} output
   * @returns {Response | undefined}
   */
  #read(error, output) {
    try {
      if (error) throw error;
      return output.trim() ? JSON.parse(output) : {};
    } catch (failure) {
      this.warn(failure);
    }
  }
}
