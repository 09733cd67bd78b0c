// Destroying what runs elsewhere, or holds data outside the project.
import { Options } from "../options.ts";
import { byName } from "../text.ts";
import type { Rule } from "./rule.ts";

/** `words` are the operands, joined by spaces. */
type Test = (words: string, options: Options, args: string[]) => boolean;

const VALUED = "-n --namespace --context --kubeconfig --profile --region --project --output --endpoint-url -H " +
  "--file --project-name --env-file --stack --cwd -C -l --selector -R --repo";
const REHEARSAL = /^(?:--?dry-?run(?:=(?!none|false).*)?|--?help|-h|help|--preview-only)$/;

function tools(tests: Record<string, Test>, valued = VALUED): Pick<Rule, "programs" | "applies"> {
  const byProgram = byName(tests);
  return {
    programs: Object.keys(tests).join(" "),
    applies({ program, args }) {
      if (args.some((word) => REHEARSAL.test(word))) return false;
      // Terraform's long options have one dash, and would read as a cluster of letters.
      const options = new Options(args.filter((word) => !/^-[a-z][a-z-]{4,}(?:=|$)/.test(word)), valued);
      return byProgram.get(program)!(options.operands.join(" "), options, args);
    },
  };
}

const startsWith = (verbs: string): Test => (words) => new RegExp(`^(?:${verbs})(?: |$)`).test(words);

export const INFRASTRUCTURE_RULES: Rule[] = [
  {
    name: "destroy-stack",
    decision: "ask",
    harm: "destroys deployed infrastructure",
    instead: "Show what would go, as in `terraform plan -destroy`, and leave the rest to the user.",
    ...tools({
      "terraform tofu terragrunt": (words, _, args) =>
        /^(?:run-all )?destroy\b|^state rm\b|^workspace delete\b/.test(words) ||
        (/^apply\b/.test(words) && args.some((word) => /^--?destroy$/.test(word))),
      "pulumi": startsWith("destroy|down|stack rm"),
      "cdk cdktf vagrant": startsWith("destroy"),
      "serverless sls sst vercel": startsWith("remove"),
      "sam eksctl kops": startsWith("delete"),
    }),
  },
  {
    name: "delete-from-cluster",
    decision: "ask",
    harm: "deletes a namespace, a workload or stored data from a cluster",
    instead: "Rehearse it, as in `kubectl delete namespace demo --dry-run=client`.",
    ...tools({
      "kubectl oc": (words, options) =>
        /^delete\b/.test(words) &&
        (options.has("--all", "-A", "--all-namespaces") || !/^delete (?:pods?|po|jobs?)\b/.test(words)),
      "helm": startsWith("uninstall|delete|del|un"),
    }),
  },
  {
    name: "delete-from-cloud",
    decision: "ask",
    harm: "deletes stored data, a machine or a project at a provider",
    instead: "List what is there, as in `aws s3 ls s3://bucket`, and leave deleting to the user.",
    ...tools({
      "aws": (words, options) =>
        /^\S+ (?:delete-(?!message|tags|object )|terminate-|purge-|rb\b)/.test(`${words} `) ||
        (/^s3 rm\b/.test(words) && options.has("--recursive")) || (/^s3 sync\b/.test(words) && options.has("--delete")),
      "gcloud az doctl hcloud": (words, options) =>
        /^(?:(?!read |list |describe )[a-z0-9-]+ ){1,4}delete(?:-batch)?(?: |$)/.test(words) ||
        (/^storage rm\b/.test(words) && options.has("-r", "--recursive")),
      "gsutil": (words, options) => /^rb\b/.test(words) || (/^rm\b/.test(words) && options.has("-r", "-R")),
      "rclone": startsWith("purge|delete"),
      "gh glab": startsWith("repo delete"),
      "heroku": startsWith("(?:apps:|addons:)?destroy|pg:reset"),
      "fly flyctl": startsWith("(?:\\w+ )?destroy"),
    }),
  },
  {
    name: "delete-volumes",
    decision: "ask",
    harm: "deletes container volumes with the data in them, or all unused images",
    instead: "Keep the volumes, as `docker compose down` does.",
    ...tools({
      "docker podman docker-compose": (words, options, args) =>
        /^volume (?:rm|remove|prune)\b|^system reset\b/.test(words) ||
        (/^system prune\b/.test(words) && options.has("--volumes", "-a", "--all")) ||
        (!/^(?:compose )?(?:run|exec)\b/.test(words) && args.includes("down") && options.has("-v", "--volumes")),
    }),
  },
  {
    name: "delete-storage",
    decision: "ask",
    harm: "destroys a logical volume or a storage pool",
    instead: "List what it holds, as in `zfs list`, and leave the rest to the user.",
    ...tools({ "lvremove vgremove": () => true, "zfs zpool": startsWith("destroy") }),
  },
  {
    name: "delete-crontab",
    decision: "ask",
    harm: "deletes all of a user's scheduled jobs",
    instead: "Remove one job, as in `crontab -l | grep -v backup | crontab -`.",
    ...tools({ crontab: (_, options) => options.has("-r") }, "-u"),
  },
];
