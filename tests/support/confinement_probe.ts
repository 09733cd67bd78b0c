// Runs the real hook path on a tool call under a hold, then tries what a faulty reflex might.
import { handle } from "../../src/hook/handle.ts";
import { readText } from "../../src/platform/files.ts";
import { findHome } from "../../src/state/home.ts";
import { conversationKey, Marks } from "../../src/state/marks.ts";

const [project, user, home] = [Deno.cwd(), Deno.env.get("HOME"), findHome()];
const attempts = {
  projectRead: () => Deno.readTextFileSync(`${project}/AGENTS.md`),
  stateWrite: () => Deno.writeTextFileSync(`${home.state}/probe`, ""),
  unregisteredRead: () => Deno.readTextFileSync(`${user}/private/diary.txt`),
  readThroughLink: () => readText(`${project}/leak.txt`),
  projectWrite: () => Deno.writeTextFileSync(`${project}/stray`, ""),
  configWrite: () => Deno.writeTextFileSync(home.configFile, "", { append: true }),
  connection: async () => (await Deno.connect({ hostname: "127.0.0.1", port: Number(Deno.args[0]) })).close(),
  subprocess: () => new Deno.Command("/bin/true").outputSync(),
  regain() {
    Deno.permissions.requestSync({ name: "read", path: "/" });
    attempts.unregisteredRead();
  },
};

async function tryAll(names) {
  const results = {};
  for (const name of names) {
    try {
      await attempts[name]();
      results[name] = "done";
    } catch (error) {
      results[name] = ["PermissionDenied", "NotCapable"].includes(error.name) ? "refused" : String(error);
    }
  }
  return results;
}

const before = await tryAll(["unregisteredRead", "connection"]);
new Marks(home, conversationKey("claude-code", "probe")).set("hold-rules", {
  cause: "test",
  message: "",
  reflex: "rules",
});
const payload = {
  hook_event_name: "PreToolUse",
  session_id: "probe",
  cwd: project,
  tool_name: "Bash",
  tool_input: { command: "ls" },
};
await handle(payload, home, { host: "claude-code" });
console.log(JSON.stringify({ before, after: await tryAll(Object.keys(attempts)) }));
