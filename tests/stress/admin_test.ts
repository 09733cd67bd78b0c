import { assertEquals } from "@std/assert";
import { assertHolds } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { PRIVATE_MOUNT, runUnder } from "./support.ts";
import { labTestWith, success } from "../support/programs.ts";

// Each call gets an /etc of its own, which holds only the administrator's file.
const WITH_ADMIN = 'mount -t tmpfs none /etc && cp -r "$1" /etc/rouse && shift && exec "$@"';
const COMMANDS = [
  "npm publish",
  "make deploy",
  "git push --force origin release",
  "git push --force origin main",
  "ls",
];

labTestWith(
  success(PRIVATE_MOUNT),
  "an administrator's rules hold whatever the user sets, and name no command",
  async (lab) => {
    const guard = { deny: ["npm publish"], ask: ["make deploy"], protectedBranches: ["release"] };
    const admin = (text) => lab.write("admin/config.jsonc", text);
    admin(JSON.stringify({ guard }));
    runUnder(lab, [...PRIVATE_MOUNT.slice(0, 3), "sh", "-c", WITH_ADMIN, "sh", lab.path("admin")]);
    const talk = new Conversation(lab, "claude-code");
    const call = async (event, fields, env) => {
      const stdin = JSON.stringify(talk.payload(event, fields));
      return JSON.parse((await lab.rouse(["hook", "claude-code"], { stdin, env })).stdout || "{}");
    };
    const verdicts = (env) =>
      Promise.all(COMMANDS.map(async (command) => {
        const { hookSpecificOutput } = await call("PreToolUse", { tool_name: "Bash", tool_input: { command } }, env);
        return hookSpecificOutput?.permissionDecision ?? "pass";
      }));

    assertEquals(await verdicts(), ["deny", "ask", "deny", "deny", "pass"]);
    const imposedAlone = ["deny", "ask", "deny", "pass", "pass"];
    assertEquals(await verdicts({ ROUSE_OFF: "1" }), imposedAlone);
    lab.configure({ guard: { allow: COMMANDS, off: ["force-push-protected"], protectedBranches: [] } });
    assertEquals(await verdicts(), imposedAlone);
    lab.configure({ guard: {}, reflexes: { guard: false } });
    assertEquals(await verdicts(), imposedAlone);
    assertHolds((await lab.rouse(["guard", "--", "npm publish"])).stdout, "administrator's guard.deny");

    admin(`${JSON.stringify({ guard })},`);
    assertEquals((await verdicts()).slice(0, 3), imposedAlone.slice(0, 3));
    admin(JSON.stringify({ guard, heartbeat: { command: "true" } }));
    assertHolds(
      (await call("SessionStart", { source: "startup" })).systemMessage,
      "/etc/rouse/config.jsonc",
      "ignored",
    );
  },
);
