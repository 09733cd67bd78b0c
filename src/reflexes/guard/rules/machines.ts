// Erasing containers, virtual machines, volumes and scheduled jobs.
import type { Invocation } from "../invocation.ts";
import { Options } from "../options.ts";
import { STAR } from "../text.ts";
import { LEAVE_TO_USER } from "./advice.ts";
import type { Rule } from "./rule.ts";

const ENGINES = "docker podman nerdctl";

/** An unfiltered `docker ps -q` is read as `*`. */
const namesAll = ({ args }: Invocation) =>
  args.some((word) => word === STAR || word === "--all" || /^-f?af?$/.test(word));

export const RULES: Rule[] = [
  {
    name: "delete-volumes",
    decision: "ask",
    harm: "deletes container volumes with the data in them, or all unused images",
    instead: "Keep the volumes: stop or remove only the containers.",
    rows: [
      [ENGINES, "volume rm|remove|prune, system reset"],
      [ENGINES, "system prune", { flags: "--volumes -a --all" }],
      [ENGINES, "compose down", { flags: "-v --volumes --volume" }],
      ["docker-compose podman-compose sail", "down", { flags: "-v --volumes --volume" }],
      ["ddev", "delete", { flags: "--omit-snapshot -O" }],
      ["lando", "destroy"],
    ],
  },
  {
    name: "delete-containers",
    decision: "ask",
    harm: "removes all containers or images on this machine, those of other projects too",
    instead: "Name the ones that should go, or pick them with --filter.",
    rows: [[ENGINES, "rm|rmi, container|image|pod rm|remove", { when: namesAll }], [ENGINES, "container prune", {
      unless: "--filter",
    }]],
  },
  {
    name: "delete-machine",
    decision: "ask",
    harm: "erases a virtual machine or a distribution, with the files in it",
    instead: "Stop it, or export it first.",
    rows: [
      ["wsl wslconfig", "", { flags: "--unregister /u /unregister" }],
      ["vagrant", "destroy"],
      ["multipass", "delete|purge"],
      ["virsh", "undefine|vol-delete|vol-wipe|pool-delete|snapshot-delete"],
      ["vboxmanage", "unregistervm|closemedium", { flags: "--delete --delete-all" }],
      ["vboxmanage", "snapshot * delete"],
      ["vmrun", "deletevm|deletesnapshot"],
      ["govc", "vm.destroy"],
      ["qm pct", "destroy"],
      ["lxc incus", "delete|rm, storage volume delete"],
      ["lxc-destroy remove-vm", ""],
      ["limactl colima orb orbctl tart utmctl prlctl minikube", "delete|remove|rm|factory-reset"],
      ["orb orbctl rdctl", "reset|factory-reset"],
      ["kind k3d", "delete cluster|clusters, cluster delete"],
      ["podman", "machine rm|reset"],
      ["docker-machine distrobox", "rm"],
      ["machinectl", "remove"],
      ["xe", "vm-uninstall|vm-destroy|vdi-destroy"],
    ],
  },
  {
    name: "delete-storage",
    decision: "ask",
    harm: "destroys a logical volume or a storage pool",
    instead: LEAVE_TO_USER,
    rows: [
      ["lvremove vgremove", "", { dryRun: "--test -t" }],
      ["zfs zpool", "destroy", { dryRun: "-n" }],
      ["zfs", "rollback"],
      ["btrfs", "subvolume|subvol|sub delete|del"],
      ["ceph", "osd pool delete|rm"],
    ],
  },
  {
    name: "delete-crontab",
    decision: "ask",
    harm: "deletes all of a user's scheduled jobs",
    instead: "Remove only the job that should go, by filtering the output of `crontab -l`.",
    rows: [["crontab", "", { when: ({ args }) => new Options(args, "-u").has("-r") }]],
  },
];
