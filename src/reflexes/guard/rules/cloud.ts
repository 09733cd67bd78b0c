// Destroying what runs, or is stored, at a provider or in a cluster.
import { display } from "../text.ts";
import { LEAVE_TO_USER } from "./advice.ts";
import type { Rule } from "./rule.ts";

const RECURSIVE = { flags: "-r -R --recursive --recursive-delete --all-collections --all" };

export const RULES: Rule[] = [
  {
    name: "destroy-stack",
    decision: "ask",
    harm: "destroys deployed infrastructure",
    instead: LEAVE_TO_USER,
    rows: [
      ["terraform tofu terragrunt", "destroy, run-all|run destroy, state rm, workspace delete"],
      ["terraform tofu terragrunt", "apply", { flags: "-destroy --destroy" }],
      ["pulumi", "destroy|down, stack rm", { dryRun: "--preview-only" }],
      ["cdk cdktf", "destroy"],
      ["serverless sls sst", "remove"],
      ["sam eksctl kops amplify", "delete"],
      ["azd", "down"],
    ],
  },
  {
    name: "delete-from-cluster",
    decision: "ask",
    harm: "deletes a namespace, a workload or stored data from a cluster",
    instead: LEAVE_TO_USER,
    rows: [
      ["kubectl oc", "delete", { flags: "--all -A --all-namespaces", dryRun: "--dry-run" }],
      ["kubectl oc", "delete", {
        dryRun: "--dry-run",
        unless: "pod pods po pod/* pods/* job jobs job/* jobs/*",
      }],
      ["helm", "uninstall|delete|del|un", { dryRun: "--dry-run" }],
      ["helmfile", "destroy|delete"],
      ["argocd", "app|appset|proj delete"],
    ],
  },
  {
    name: "delete-from-cloud",
    decision: "ask",
    harm: "deletes stored data, a machine or a project at a provider",
    instead: LEAVE_TO_USER,
    rows: [
      ["aws", "* delete-*|terminate-*|purge-*|rb|batch-delete-*|schedule-key-deletion", {
        unless: "help delete-message* delete-tags delete-object delete-item delete-log-stream --generate-cli-skeleton",
      }],
      ["aws", "s3 rm", { flags: "--recursive", dryRun: "--dryrun" }],
      [
        "gcloud az doctl hcloud scw oci linode-cli vultr-cli openstack ibmcloud",
        "* ... delete|delete-batch|bulk-delete|purge|destroy|terminate",
        {
          unless: "read list describe config",
        },
      ],
      ["gcloud", "storage rm", RECURSIVE],
      ["az", "storage remove", RECURSIVE],
      ["remove-azresourcegroup remove-azstorageaccount remove-azsqldatabase remove-azvm remove-s3bucket", ""],
      // Buckets.
      ["gsutil s3cmd s5cmd mc mcli", "rb"],
      ["gsutil s3cmd mc mcli b2 azcopy", "rm|del|remove", RECURSIVE],
      ["gsutil s5cmd", "rm", { when: ({ args }) => display(args.at(-1) ?? "").endsWith("*") }],
      ["b2", "bucket delete, delete-bucket"],
      ["rclone", "purge|delete|cleanup", { dryRun: "--dry-run -n" }],
      ["hdfs hadoop", "dfs|fs", { flags: "-skiptrash" }],
      // Hosted databases and applications.
      [
        "wrangler",
        "delete, d1|queues|vectorize|hyperdrive delete, d1 time-travel restore, kv:namespace|kv:bulk delete",
      ],
      ["wrangler", "r2 bucket delete, kv namespace|bulk delete, pages project delete"],
      ["firebase", "firestore:delete", RECURSIVE],
      [
        "firebase",
        "firestore:bulkdelete|database:remove|firestore:databases:delete|hosting:sites:delete|functions:delete",
      ],
      ["supabase", "projects|branches delete"],
      ["supabase", "storage rm", RECURSIVE],
      ["railway", "delete, volume|environment|service|project|bucket delete|remove|rm"],
      ["heroku", "destroy|*:destroy|pg:reset|pg:backups:delete|pg:backups:restore|pg:copy"],
      ["fly flyctl", "destroy, * destroy, apps|app|volumes|volume|vol delete|remove|rm"],
      ["vercel", "remove|rm, project|projects|domains remove|rm, blob store remove"],
      ["netlify ntl", "sites:delete"],
      ["turso", "db|group destroy"],
      ["pscale", "database|db|branch|keyspace|backup delete"],
      ["neon neonctl", "projects|project|branches|branch|databases|database|db delete|reset"],
      ["atlas", "clusters|cluster|projects|deployments delete, backups snapshots delete"],
      ["upstash", "* delete"],
      ["bq", "rm"],
      ["cbt", "deletetable|deleteinstance|deleteallrows|deletefamily"],
      ["databricks", "catalogs|schemas|tables|volumes delete"],
      ["snow", "object drop"],
      ["ccloud avn", "cluster delete, service terminate"],
      ["render", "* delete", { hint: /render \w+ delete/ }],
      ["modal", "volume delete"],
    ],
  },
];
