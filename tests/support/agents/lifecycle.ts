import { Conversation, HOOK_FILES } from "../conversation.ts";
import { Agent } from "./agent.ts";

function lifecycleAgent(host) {
  return class extends Agent {
    static hookFile = HOOK_FILES[host];
    static usersHooks =
      '{\n\t"hooks": {\n\t\t"Stop": [{ "hooks": [{ "type": "command", "command": "mine" }] }]\n\t}\n}';
    #chat = new Conversation(this.lab, host, this.cwd);
    #started = false;

    async #heed(firing) {
      const { context, stopped, verdict } = await firing;
      this.hear(context);
      return stopped || verdict;
    }

    async submit(text) {
      if (!this.#started) await this.#heed(this.#chat.start());
      this.#started = true;
      return await this.#heed(this.#chat.user(text));
    }

    beforeShell = (command) => this.#heed(this.#chat.beforeShell(command));
    beforeEdit = (path) => this.#heed(this.#chat.beforeEdit(path));
    ran = (command, output, code) => this.#chat.ran(command, output, code);
    edited = (path) => this.#chat.edited(path);
    reply = (text) => this.#chat.say(text);
    compact = () => this.#heed(this.#chat.compact());
  };
}

export const ClaudeCodeAgent = lifecycleAgent("claude-code");
export const CodexAgent = lifecycleAgent("codex");
