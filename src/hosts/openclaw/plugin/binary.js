// @ts-check
// Runs the binary for a conversation.
// A call that fails, or is not done in time, has no response, and its messages go with the next.
/** @import { PluginRequest, Response } from "../protocol.ts" */
/** @import { Conversation } from "./conversations.js" */
/** @import { Api } from "./host.d.ts" */
import { execFile, spawnSync } from "node:child_process";

/** Less than the 15 seconds after which OpenClaw would block the tool call. */
const QUICK_SECONDS = 10;
const BLOCKING_SECONDS = 5;
const OPTIONS =
  /** @type {const} */ ({ encoding: "utf8", killSignal: "SIGKILL", maxBuffer: 16 << 20, windowsHide: true });

export class Binary {
  /**
   * @param {string[]} command
   * @param {Api["logger"]} logger
   */
  constructor([program = "", ...args], logger) {
    this.program = program;
    this.args = args;
    this.logger = logger;
  }

  /** @param {unknown} error */
  warn = (error) => void this.logger?.warn(`Rouse was skipped: ${error}. To see why, run: rouse doctor`);

  /**
   * The untold messages go along, unless `fields` names others.
   * @param {Conversation} conversation
   * @param {Omit<PluginRequest, "session">} fields
   * @returns {Promise<Response | undefined>}
   */
  tell(conversation, fields, seconds = QUICK_SECONDS) {
    const request = conversation.request(fields);
    return new Promise((resolve) => {
      const child = execFile(this.program, this.args, { ...OPTIONS, timeout: seconds * 1000 }, (error, output) => {
        resolve(this.#read(conversation, request, error, output));
      });
      child.stdin?.on("error", () => {}).end(JSON.stringify(request));
    });
  }

  /**
   * For the moment at which OpenClaw waits for nothing else. With no message to save, nothing is run.
   * @param {Conversation} conversation
   * @param {Omit<PluginRequest, "session">} fields
   */
  tellBlocking(conversation, fields) {
    const request = conversation.request(fields);
    if (!request.messages?.length) return;
    const options = { ...OPTIONS, timeout: BLOCKING_SECONDS * 1000, input: JSON.stringify(request) };
    const { error, status, signal, stdout } = spawnSync(this.program, this.args, options);
    this.#read(
      conversation,
      request,
      error ?? (status !== 0 && `${this.program} ended with ${status ?? signal}`),
      stdout,
    );
  }

  /**
   * @param {Conversation} conversation
   * @param {PluginRequest} request
   * @param {unknown} error
   * @param {string} output
   */
  #read(conversation, { messages = [] }, error, output) {
    try {
      if (error) throw error;
      /** @type {Response} */
      const response = output.trim() ? JSON.parse(output) : {};
      if (response.notice) this.logger?.info(response.notice);
      return response;
    } catch (failure) {
      conversation.untold.unshift(...messages);
      this.warn(failure);
    }
  }
}
