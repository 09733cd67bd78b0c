// Starts Rouse as a host's file says to, against the scratch home, and notes each way in which that goes wrong.
import type { JsonObject } from "../../platform/json.ts";
import { run, type RunResult } from "../../platform/process.ts";
import { clip, oneLine } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import { fault, type Finding } from "../../core/finding.ts";
import type { Scratch } from "./scratch.ts";
import { resultIn, type Server, sessionWith } from "./server.ts";

interface Launch {
  words: string[];
  /** The executable, as written in `file`. */
  program: string;
  file: string;
  input: string;
  cwd: string;
  variables?: Record<string, string>;
  timeoutMs?: number;
}

const LONGEST_WAIT_MS = 30_000;
const OUTPUT_LIMIT = 16 << 20;
/** How a shell ends when it cannot find a program, and when it cannot run it. */
const [NOT_FOUND, NOT_EXECUTABLE] = [127, 126];

export class Launcher {
  readonly findings: Finding[] = [];
  /** A program that has failed is not waited for again. */
  readonly #failed = new Set<string>();

  /** `cure` is what puts a broken entry right. */
  constructor(readonly scratch: Scratch, readonly cure: string, readonly server?: Server) {}

  /** What it printed, or undefined when it failed. */
  async run(launch: Launch): Promise<string | undefined> {
    const { words, program, input, cwd, variables } = launch;
    if (this.#failed.has(program)) return undefined;
    const timeoutMs = Math.ceil(Math.min(Math.abs(launch.timeoutMs || Infinity), LONGEST_WAIT_MS));
    const env = { ...variables, ROUSE_HOME: this.scratch.home.root, ROUSE_OFF: "0" };
    const result = await run(words, { input, cwd, env, timeoutMs, outputLimit: OUTPUT_LIMIT });
    if (result.code === 0) return result.stdout.trim();
    this.#failed.add(program);
    this.findings.push(fault(`${program}, named in ${launch.file}, ${describeFailure(result, timeoutMs)}.`, this.cure));
  }

  async askServer(method: string, params: JsonObject, cwd: string): Promise<JsonObject | undefined> {
    if (!this.server) {
      this.findings.push(fault("The safety rail is left to an MCP server that is not registered.", this.cure));
      return undefined;
    }
    const { file, words } = this.server;
    const output = await this.run({
      words: [...words, "--home", this.scratch.home.root],
      program: words[0]!,
      file,
      input: sessionWith(method, params),
      cwd,
    });
    return output === undefined ? undefined : resultIn(output);
  }
}

function describeFailure({ code, timedOut, startError, stderr }: RunResult, timeoutMs: number): string {
  if (timedOut) return `did not answer within ${timeoutMs} ms`;
  if (code === NOT_FOUND || startError === "command not found") return "is missing: it has been moved or deleted";
  if (code === NOT_EXECUTABLE || startError) return "is not executable";
  const errorLine = clip(oneLine(redact(stderr)), 200);
  return `ended with exit code ${code}${errorLine && ` (${errorLine})`}`;
}
