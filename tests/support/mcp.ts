// `rouse mcp` under the official SDK's client, with a cleared environment.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

/** The SDK's own stdio transport would pass on this machine's HOME and PATH. */
function transportFor([program, ...args], options) {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "null" };
  const child = new Deno.Command(program, { args, ...options, clearEnv: true, ...pipes }).spawn();
  const writer = child.stdin.getWriter();
  const read = async () => {
    let rest = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop();
      for (const line of lines) transport.onmessage(JSON.parse(line));
    }
    transport.onclose();
  };
  const transport = {
    start: () => Promise.resolve(void read()),
    send: (message) => writer.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`)),
    close: () => writer.close().then(() => child.status),
  };
  return transport;
}

/** The body gets the SDK's client, with `say` for a tool's text and `show` for a resource's. */
export async function withServer(lab, { cwd = lab.project, args = [], env = {}, roots }, body) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: roots ? { roots: {} } : {} });
  if (roots) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: roots.map((uri) => ({ uri })) }));
  await client.connect(transportFor([...lab.hookCommand, "mcp", ...args], { cwd, env: { ...lab.env, ...env } }));
  client.say = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return `${isError ? "ERROR " : ""}${content[0].text}`;
  };
  client.show = async (uri) => (await client.readResource({ uri })).contents[0].text;
  try {
    await body(client);
  } finally {
    await client.close();
  }
}
