import type { Command, Input } from "../../cli/command.ts";
import { UsageError } from "../../platform/errors.ts";
import { requireConfig } from "../../cli/context.ts";
import { confineCommand } from "../../state/home.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import { deliveryOf, MEDIA, type Medium } from "./deliver.ts";
import { DEPTHS } from "../../history/dormancy.ts";
import { withProgress } from "../../cli/progress.ts";
import { accessFor, reenter, type ReentryRequest } from "./reentry.ts";
import { GROUP_TITLES, type GroupName, MINDS, SCOPES } from "./report.ts";
import { workspaceOf } from "../../history/search/workspace.ts";

const GROUPS = Object.keys(GROUP_TITLES) as GroupName[];

export const command: Command = {
  summary: "Pick up a cold or someone else's thread: what it was about, and what is next",
  details: "L1 gives the state. L2 adds the tree of objectives, L3 what is ahead, and full the timeline.",
  flags: {
    session: { value: "ID|PATH", about: "Default: the latest here with real work, other than your own" },
    depth: { choices: ["auto", ...DEPTHS], about: "Default: auto, deeper as the thread gets colder" },
    mind: { choices: MINDS, about: "A reminder (default), a telling for a newcomer, or compact JSON" },
    scope: { choices: Object.keys(SCOPES), about: "This thread (default), its parts, siblings, parent or plans" },
    media: { choices: MEDIA, about: "Text (default), one HTML file, or speech" },
    out: { value: "FILE", about: "Write to this file" },
    expand: { value: "GROUP", repeats: true, about: "Show all of this group, or of all groups with `all`" },
    menu: { about: "List the other scopes, at any depth" },
    json: { about: "Print every claim with its source" },
  },
  examples: [
    ["rouse reentry", "The latest work here"],
    ["rouse reentry --session ~/Downloads/session.jsonl --mind human", "A colleague's thread"],
    ["rouse reentry --session 3f9c1a7e --media graphic --out thread.html", "A page to open or to pass on"],
  ],

  async run(input) {
    const { home } = input;
    const request = requestOf(input);
    const medium = mediumOf(input);
    const config = await requireConfig(home);
    const workspace = await workspaceOf(home, config, WORKING_DIRECTORY);
    const delivery = await deliveryOf(medium, input.value("out"), home, config);
    confineCommand(home, accessFor(workspace, request), delivery.access);

    return delivery.deliver(await withProgress((onProgress) => reenter(workspace, { ...request, onProgress })));
  },
};

// The parser has checked each flag that has choices.
function requestOf({ value, values, has }: Input): ReentryRequest {
  const named = values("expand");
  const unknown = named.find((name) => name !== "all" && !GROUPS.includes(name as GroupName));
  if (unknown) throw new UsageError(`--expand cannot be "${unknown}": use all, or one of ${GROUPS.join(", ")}.`);
  return {
    session: value("session"),
    depth: value("depth") as ReentryRequest["depth"],
    mind: value("mind") as ReentryRequest["mind"],
    scope: value("scope") as ReentryRequest["scope"],
    menu: has("menu"),
    expand: GROUPS.filter((name) => named.includes(name) || named.includes("all")),
  };
}

function mediumOf({ value, has }: Input): Medium {
  const media = (value("media") ?? "text") as Medium;
  if (!has("json") && value("mind") !== "agent") return media;
  if (media === "text") return has("json") ? "json" : "digest";
  throw new UsageError(`${has("json") ? "--json" : "--mind agent"} gives JSON: drop it, or drop --media ${media}.`);
}
