// The resident rail: the time from writing a hook call to the server until its answer has been read.
import { HOOK_TOOL } from "../../src/core/mcp_names.ts";
import { join } from "../../src/platform/path.ts";
import { BINARY } from "../../scripts/tasks/compile.ts";

export interface ResidentTiming {
  name: string;
  /** In milliseconds. */
  median: number;
  p95: number;
  /** The first such call of a new server, which loads the code for it. */
  first: number;
}

/** Data for the rail; none is run. */
const CASES = [
  { name: "ordinary command", command: "npm test -- --reporter dot", isStopped: false },
  {
    name: "command that needs the parser",
    command: 'cd packages/api && rm -rf "$PWD/dist" && npm run build',
    isStopped: false,
  },
  { name: "command that is stopped and logged", command: "git push --force origin main", isStopped: true },
];

/** `rouse` is the argument list that starts it. The server gets a cleared environment and a throw-away home. */
export async function measureResident(rouse: string[] = [BINARY], calls = 500): Promise<ResidentTiming[]> {
  const home = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "rouse-bench-" }));
  const project = join(home, "project");
  for (const folder of [join(project, ".git"), join(home, ".rouse")]) Deno.mkdirSync(folder, { recursive: true });
  Deno.writeTextFileSync(join(project, ".git", "HEAD"), "ref: refs/heads/feature\n");
  Deno.writeTextFileSync(
    join(home, ".rouse", "config.jsonc"),
    JSON.stringify({ projects: { bench: { root: project } } }),
  );
  const server = startServer(rouse, project, home);
  try {
    const clientInfo = { name: "bench", version: "1" };
    await server.ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    const times = CASES.map((): number[] => []);
    for (let round = 0; round <= calls; round++) {
      for (const [index, { command, isStopped }] of CASES.entries()) {
        const event = { hook_event_name: "PreToolUse", session_id: "bench", cwd: project, tool_name: "Bash" };
        const input = { host: "claude-code", payload: { ...event, tool_input: { command } } };
        const start = performance.now();
        const answer = await server.ask("tools/call", { name: HOOK_TOOL, arguments: input });
        times[index]!.push(performance.now() - start);
        if (answer.includes("permissionDecision") !== isStopped) throw new Error(`${command}: unexpected ${answer}`);
      }
    }
    return CASES.map(({ name }, index) => {
      const [first = 0, ...rest] = times[index]!;
      const at = (share: number) => rest.toSorted((a, b) => a - b)[Math.floor(rest.length * share)]!;
      return { name, median: at(0.5), p95: at(0.95), first };
    });
  } finally {
    await server.stop();
    Deno.removeSync(home, { recursive: true });
  }
}

function startServer([program, ...args]: string[], cwd: string, home: string) {
  const env = { HOME: home, USERPROFILE: home };
  const child = new Deno.Command(program!, {
    args: [...args, "mcp"],
    cwd,
    env,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  })
    .spawn();
  const writer = child.stdin.getWriter();
  const reader = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  let id = 0;
  return {
    async ask(method: string, params: object): Promise<string> {
      await writer.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`));
      let line = "";
      while (!line.endsWith("\n")) {
        const { value } = await reader.read();
        if (value === undefined) throw new Error("The server ended early");
        line += value;
      }
      return line;
    },
    stop: () => writer.close().then(() => child.status),
  };
}
