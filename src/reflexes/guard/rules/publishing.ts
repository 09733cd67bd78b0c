// Deleting what has been published or is reached through an API, and scaffolding over a project.
import type { Invocation } from "../invocation.ts";
import { Options } from "../options.ts";
import { isDisposable, locate, zoneOf } from "../places.ts";
import { display } from "../text.ts";
import { LEAVE_TO_USER } from "./advice.ts";
import type { Rule, RuleContext } from "./rule.ts";

/** Paths of whole repositories, releases, indexes and stores, as against a label, a comment or a record in one. */
const WHOLE_THING = new RegExp(
  "(?:^|/)(?:repos/[^/]+/[^/]+|(?:orgs|repositories)/[^/]+(?:/[^/]+)?|(?:releases|environments|packages/[^/]+)/[^/]+|" +
    "api/v4/(?:projects|groups)/[^/]+|_all|_(?:snapshot|data_stream)/.+|v1/schema/[^/]+|indexes/[^/]+/documents|" +
    "(?:indexes|indices|collections)/[^/]+)$",
);
/** The same, but a name that the user's own application may use as well, so it counts only on another machine. */
const HOSTED_THING =
  /\/(?:databases?|volumes|buckets|clusters|droplets|servers|instances|projects|apps|zones|backups|snapshots)\/[^/]+$/;
const SEARCH_SERVER = /:(?:9200|9243|5984)$|elastic|opensearch|couch|(?:^|[.-])(?:es|search)[.-]/;
const LOCAL = /^(?:localhost|127\.|0\.0\.0\.0|\[::1\]|[^.]*$|:)|\.(?:test|local|localhost)(?::|$)/;
const DELETING_MUTATION =
  /\bmutation\b[^]{0,300}?\b(?:(?:volume|project|service|environment|database)Delete|delete(?:Repository|Project|Volume|Database))\b/;

function deletesThroughApi({ program, args, input, source }: Invocation): boolean {
  const text = display(`${args.join(" ")} ${input}`);
  if (DELETING_MUTATION.test(text) || (text.includes("/_delete_by_query") && text.includes("match_all"))) return true;
  if (/<delete>\s*<query>\*:\*/.test(text)) return true;
  const options = new Options(args, "-X --request --method -H --header -d --data -u --user -o -w -f -F --jq");
  const method = options.value("-X", "--request", "--method") ?? options.operands[0];
  if (method?.toUpperCase() !== "DELETE") return false;
  return options.operands.filter((word) => word.includes("/")).some((word) => {
    const url = display(word).toLowerCase().replace(/^https?:\/\//, "").split(/[?#]/)[0]!.replace(/\/$/, "");
    if (program === "gh" || program === "glab") {
      return WHOLE_THING.test(url) || /^\/?(?:projects|groups)\/[^/]+$/.test(url);
    }
    const [host = "", ...path] = url.split("/");
    const isSearchServer = SEARCH_SERVER.test(host) ||
      (host === "…" && /\$\{?\w{0,20}(?:ES_|ELASTIC|SEARCH|COUCH)|\$\{?ES\b/.test(source));
    return WHOLE_THING.test(`/${path.join("/")}`) || (isSearchServer && path.length === 1) ||
      (!LOCAL.test(host) && HOSTED_THING.test(url));
  });
}

/** Into the project itself, a folder outside it, or one that is already there. */
function scaffoldsOverWork({ args, cwd }: Invocation, context: RuleContext): boolean {
  const { operands } = new Options(args.filter((word) => word !== "--"), "-t --template");
  return operands.some((path) => {
    const zone = zoneOf(path, cwd, context);
    return !isDisposable(zone) || (zone === "inside" && (path === "." || context.disk?.exists(locate(path, cwd))));
  });
}

const OVER_WORK = { flags: "--overwrite --force -f --overwrite-if-exists", when: scaffoldsOverWork };
const FORCED = / -\w{0,3}f\w{0,3}\b|--force|--overwrite/;

export const RULES: Rule[] = [
  {
    name: "delete-published",
    decision: "ask",
    harm: "deletes a repository, a release, a package or an index that others may depend on",
    instead: LEAVE_TO_USER,
    rows: [
      ["gh glab", "repo|release|project delete"],
      ["gh glab", "api", { when: deletesThroughApi, hint: /delete/ }],
      ["curl wget http https xh", "", { when: deletesThroughApi, hint: /delete/ }],
      ["tea", "repo|repos|release|releases delete|rm"],
      ["hub", "delete, release delete"],
      ["hf huggingface-cli", "repo|repos delete"],
      ["npm pnpm yarn", "unpublish", { dryRun: "--dry-run" }],
      ["gem cargo", "yank", { unless: "--undo" }],
      ["nuget", "delete"],
      ["dotnet", "nuget delete"],
      ["pod", "trunk delete"],
      ["vsce", "unpublish"],
      ["crane skopeo", "delete"],
      ["algolia", "indices|index delete|clear"],
    ],
  },
  {
    name: "scaffold-over-project",
    decision: "ask",
    harm: "lets a scaffolder empty or overwrite a folder that holds work",
    instead: "Scaffold into a new folder, then copy what is needed.",
    rows: [
      ["npm pnpm yarn bun", "create|init", { ...OVER_WORK, hint: FORCED }],
      // Or with its question answered in advance.
      ["npm pnpm yarn bun", "create", {
        when: (call, context) => /^y/.test(call.input) && scaffoldsOverWork(call, context),
        hint: /\by(?:es)?\b/,
      }],
      ["create-*", "", { ...OVER_WORK, hint: FORCED }],
      ["degit tiged giget copier cookiecutter", "", OVER_WORK],
      ["vue flutter sv nuxi nuxt rails laravel ng hugo jekyll", "create|init|new", { ...OVER_WORK, hint: FORCED }],
    ],
  },
];
