import { renderWhole } from "../../core/fit.ts";
import type { Section } from "../../core/reflex.ts";
import type { Config } from "../../state/config.ts";
import { type Desk, isOn, type OpenDesk, withItsProject } from "./desk.ts";
import { type McpServer, ResourceTemplate } from "./sdk.ts";
import { briefingOf, rulesOf, threadOf } from "./views.ts";

interface Resource {
  /** Also that of its reflex. */
  name: "rules" | "thread" | "briefing";
  description: string;
  whenEmpty: string;
  read(desk: Desk): Section[] | Promise<Section[]>;
}

const RESOURCES: Resource[] = [
  {
    name: "rules",
    description: "The project's rules file as it is on disk, with its path and SHA-256",
    whenEmpty: "This project has no rules file.",
    read: (desk) => rulesOf(withItsProject(desk)),
  },
  {
    name: "thread",
    description: "The latest work in the project: goal, constraints, decisions, open tasks and notes",
    whenEmpty: "This worktree has no thread yet.",
    read: (desk) => threadOf(withItsProject(desk)),
  },
  {
    name: "briefing",
    description: "The soul core, the heartbeat, now.md and any pending handoff",
    whenEmpty: "There is no briefing yet: rouse init starts one.",
    read: briefingOf,
  },
];

const mimeType = "text/markdown";

export function addResources(server: McpServer, config: Config, open: OpenDesk): void {
  for (const { name, description, whenEmpty, read } of RESOURCES.filter(({ name }) => isOn(config, name))) {
    const contents = async ({ href: uri }: URL, project?: string) => {
      const text = renderWhole(await read(await open(project))) || `[Rouse] ${whenEmpty}`;
      return { contents: [{ uri, mimeType, text: text.toWellFormed() }] };
    };
    server.registerResource(name, `rouse://${name}`, { description, mimeType }, (uri) => contents(uri));
    const project = (typed: string) => Object.keys(config.projects).filter((known) => known.startsWith(typed));
    server.registerResource(
      `${name} of a project`,
      new ResourceTemplate(`rouse://${name}/{project}`, { list: undefined, complete: { project } }),
      { description, mimeType },
      (uri, { project }) => contents(uri, decodeURIComponent(String(project))),
    );
  }
}
