import { join } from "../../../src/platform/path.ts";
import { FakeGateway } from "../openclaw.ts";
import { Agent } from "./agent.ts";

export class OpenClawAgent extends Agent {
  /** The plugin gives these again at every run. */
  lasting = "";

  async submit(text) {
    this.session ??= (await new FakeGateway(this.lab).start()).session(this.id, this.cwd);
    const { context, lasting, refusal } = await this.session.prompt(text);
    this.hear(context.startsWith(this.lasting) ? context.slice(this.lasting.length) : context);
    this.lasting = lasting;
    return refusal !== undefined;
  }

  beforeShell = async (command) => await this.session.tool("exec", { command }) && "deny";
  beforeEdit = async (path) => await this.session.tool("write", { path }) && "deny";

  ran(command, aggregated, exitCode = 0) {
    return this.session.tool("exec", { command }, { details: { exitCode, aggregated } });
  }

  edited(path) {
    return this.session.tool("write", { path: this.lab.write(join(this.cwd, path), "x") }, { content: "Written." });
  }

  reply = (text) => this.session.reply(text);
  compact = () => this.session.compact();
}
