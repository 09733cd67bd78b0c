// Making one place the same as another, and so deleting what only the target holds.
import type { Invocation } from "../invocation.ts";
import { Options } from "../options.ts";
import { isDisposable, zoneOf } from "../places.ts";
import type { Rule, RuleContext } from "./rule.ts";

function isValued(target: string | undefined, { cwd }: Invocation, context: RuleContext): boolean {
  const remote = /^(?:[^/\\]{2,}?:|\w:(?![/\\]))(.*)$/s.exec(target ?? "")?.[1];
  if (remote === undefined) return !isDisposable(zoneOf((target ?? "").replaceAll("\\", "/"), cwd, context));
  return !remote.startsWith("/tmp/") || zoneOf(remote, "/", {}) !== "temporary";
}

const VALUED = "-e -f -x --exclude --include --filter --exclude-from --rsh --profile --region --endpoint-url --acl " +
  "--cache-control --config --transfers --checkers --log-file --bwlimit --project";

function lastIsValued(invocation: Invocation, context: RuleContext): boolean {
  const { args } = invocation;
  // The last operand may be the value of an option that is not listed here, so the last that cannot be one counts too.
  const certain = args.findLast((word, index) => !word.startsWith("-") && !/^-[^=]*$/.test(args[index - 1] ?? ""));
  return [new Options(args, VALUED).operands.at(-1), certain].some((path) => isValued(path, invocation, context));
}

export const RULES: Rule[] = [
  {
    name: "sync-delete",
    decision: "ask",
    harm: "deletes whatever the source lacks from a place that is not a part of the project",
    instead: "Copy without deleting.",
    rows: [
      ["rsync", "", {
        flags: "--del*",
        dryRun: "--dry-run",
        when: (call, context) => !new Options(call.args, VALUED).has("-n") && lastIsValued(call, context),
      }],
      ["rclone", "sync|bisync", {
        dryRun: "--dry-run -n",
        unless: "--backup-dir -i --interactive",
        when: lastIsValued,
      }],
      ["robocopy", "", {
        flags: "/mir /purge //mir //purge",
        dryRun: "/l //l",
        when: (call, context) => isValued(call.args[1], call, context),
      }],
      ["gsutil", "rsync", { flags: "-d", dryRun: "-n", when: lastIsValued }],
      ["gcloud", "storage rsync", {
        flags: "--delete-unmatched-destination-objects",
        dryRun: "--dry-run",
        when: lastIsValued,
      }],
      ["aws", "s3 sync", { flags: "--delete", dryRun: "--dryrun", when: lastIsValued }],
      ["s3cmd s5cmd b2", "sync", { flags: "--delete --delete-removed", dryRun: "--dry-run -n", when: lastIsValued }],
      ["azcopy", "sync", { flags: "--delete-destination", dryRun: "--dry-run" }],
      ["az", "storage blob sync"],
      ["mc mcli", "mirror", { flags: "--remove", dryRun: "--dry-run --fake" }],
      ["lftp", "", {
        when: ({ args, input }) =>
          /\bmirror\b(?![^;\n]{0,200}--dry-run)[^;\n]{0,200} (?:--delete|-R?eR?)\b/.test(`${args.join(" ")}\n${input}`),
      }],
    ],
  },
];
