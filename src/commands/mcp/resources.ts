import { renderWhole } from "../../core/fit.ts";
import { reportDelivered } from "../../core/pages.ts";
import type { Section } from "../../core/reflex.ts";
import type { Config } from "../../state/config.ts";
import { isOn, type LoadContext, type RequestContext, requireProject } from "./context.ts";
import { type McpServer, ResourceTemplate } from "./sdk.ts";
import { briefingOf, rulesOf, threadOf } from "./views.ts";

interface Resource {
  /** The resource is offered while the reflex of this name is on. */
  name: "rules" | "thread" | "briefing";
  description: string;
  whenEmpty: string;
  read(context: RequestContext): Section[] | Promise<Section[]>;
}

const RESOURCES: Resource[] = [
  {
    name: "rules",
    description: "The project's rules file as it is on disk, with its path and SHA-256",
    whenEmpty: "This project has no rules file.",
    read: (context) => rulesOf(requireProject(context)),
  },
  {
    name: "thread",
    description: "The latest work in the project: goal, constraints, decisions, open tasks and notes",
    whenEmpty: "This worktree has no thread yet.",
    read: (context) => threadOf(requireProject(context)),
  },
  {
    name: "briefing",
    description: "The soul core, the heartbeat, now.md and any pending handoff",
    whenEmpty: "There is no briefing yet: rouse init starts one.",
    read: briefingOf,
  },
];

const mimeType = "text/markdown";

export function addResources(server: McpServer, config: Config, load: LoadContext): void {
  const names = config.mcp.allProjects ? Object.keys(config.projects) : [];
  const project = (typed: string) => names.filter((name) => name.startsWith(typed));
  for (const { name, description, whenEmpty, read } of RESOURCES.filter(({ name }) => isOn(config, name))) {
    const contents = async ({ href: uri }: URL, project?: string) => {
      const sections = await read(await load(project));
      const text = renderWhole(sections) || `[Rouse] ${whenEmpty}`;
      reportDelivered(sections, text);
      return { contents: [{ uri, mimeType, text: text.toWellFormed() }] };
    };
    server.registerResource(name, `rouse://${name}`, { description, mimeType }, (uri) => contents(uri));
    server.registerResource(
      `${name} of a project`,
      new ResourceTemplate(`rouse://${name}/{project}`, { list: undefined, complete: { project } }),
      { description, mimeType },
      (uri, { project }) => contents(uri, decodeURIComponent(String(project))),
    );
  }
}
