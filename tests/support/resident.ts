// The resident rail beside the command hook. Commands are data: they are judged and never run.
import { assert, assertEquals } from "@std/assert";
import { asObject } from "../../src/platform/json.ts";
import { Conversation, HOOK_FILES } from "./conversation.ts";
import { fixture } from "./lab.ts";
import { withServer } from "./mcp.ts";

export const shell = (conversation, command) =>
  conversation.payload("PreToolUse", { tool_name: "Bash", tool_input: { command } });

export const decisionOf = (output) => output.hookSpecificOutput?.permissionDecision ?? "pass";

/** Calls the installed resident entry as its host would, and returns the hook's document, or `{}`. */
export async function fireResident(client, lab, host, payload, _meta = {}) {
  const { tool, input } = lab.json(HOOK_FILES[host]).hooks.PreToolUse.flatMap(({ hooks }) => hooks)
    .find(({ type }) => type === "mcp_tool");
  const field = (path) => path.split(".").reduce((value, key) => asObject(value)[key], payload) ?? "";
  const filled = JSON.parse(
    JSON.stringify(input),
    (_, value) => /^\$\{/.test(value) ? field(value.slice(2, -1)) : value,
  );
  const { content } = await client.callTool({ name: tool, arguments: filled, _meta });
  return JSON.parse(content[0].text || "{}");
}

export async function fromCommandHook(lab, host, payload) {
  const { stdout } = await lab.rouse(["hook", host, "--part", "all"], { stdin: JSON.stringify(payload) });
  return JSON.parse(stdout || "{}");
}

/** Asserts that both give the same document for every `nth` labelled command. */
export async function compareOnCorpus(lab, host, nth) {
  const commands = Array.from(Deno.readDirSync(fixture("guard")), ({ name }) => name).sort()
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => Deno.readTextFileSync(fixture("guard", name)).trim().split("\n"))
    .filter((_, index) => index % nth === 0)
    .map((line) => JSON.parse(line).command);
  await lab.install(host, "--resident");
  const conversation = new Conversation(lab, host);
  const decisions = new Set();
  await withServer(lab, {}, async (client) => {
    const waiting = commands.map((command) => shell(conversation, command));
    const compare = async () => {
      for (let payload = waiting.pop(); payload; payload = waiting.pop()) {
        const output = await fireResident(client, lab, host, payload);
        assertEquals(output, await fromCommandHook(lab, host, payload), payload.tool_input.command);
        decisions.add(decisionOf(output));
      }
    };
    await Promise.all([compare(), compare()]);
  });
  assert(decisions.has("pass") && decisions.has("deny"));
  assertEquals(lab.errors(), "");
}
