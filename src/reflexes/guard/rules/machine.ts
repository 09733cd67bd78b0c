// Handing the machine to a download, and wiping its disks.
import { Options } from "../options.ts";
import { isLog, locate } from "../places.ts";
import type { Step } from "../step.ts";
import { byName, isKnown, STAR } from "../text.ts";
import type { Rule } from "./rule.ts";

const DISK = new RegExp(
  `^/dev/(?:(?:s|h|v|xv)d[a-z${STAR}?[]|nvme|mmcblk|r?disk|md[\\d/]|dm-|mapper/|ada\\d|da\\d|vg|root$)|(?:^/|\\\\\\.\\\\?)physicaldrive\\d`,
  "i",
);

/** For each program that can wipe a device: whether these arguments make it do so. */
const WIPERS = byName<(args: string[], options: Options) => boolean>({
  "mkfs mke2fs mkswap mkdosfs mkntfs newfs shred blkdiscard pvcreate": () => true,
  "wipefs": (_, options) => options.has("-a", "--all", "-o") && !options.has("-n", "--no-act"),
  "sgdisk": (_, options) => options.has("-Z", "-z", "-o", "-d", "--zap-all", "--clear", "--delete"),
  "sfdisk": (_, options) => options.has("--delete"),
  "badblocks": (_, options) => options.has("-w"),
  "parted": (args) => args.some((word) => /^(?:mklabel|mktable|rm)\b/.test(word)),
  "cryptsetup": (args) => args.some((word) => /^(?:luksFormat|luksErase|erase)$/.test(word)),
  "nvme": ([verb]) => verb === "format" || verb === "sanitize",
  "hdparm": (args) => args.some((word) => word.startsWith("--security-erase")),
});

/** The paths that a step would write over as raw devices, if they are devices. */
function rawTargets({ program, args, writes }: Step): string[] {
  if (program === "dd") return args.filter((word) => word.startsWith("of=")).map((word) => word.slice(3));
  if (program === "cp") return args.slice(-1).filter((path) => path.startsWith("/dev/"));
  if (/^(?:mke2fs|mkfs\.ext\d)$/.test(program) && args.includes("-n")) return []; // Elsewhere -n gives a label.
  const wipes = WIPERS.get(program.replace(/^(mkfs|newfs)[._].*/, "$1"));
  return wipes?.(args, new Options(args)) ? args : writes.map(({ path }) => path);
}

function wipesByName({ program, args }: Step): boolean {
  if (program === "diskutil") {
    return args.slice(0, 2).some((verb) =>
      /^(?:erase|zero|random|secureErase|partitionDisk|reformat|delete)/i.test(verb)
    );
  }
  if (program === "format") return args.some((word) => /^[a-z]:\\?$/i.test(word));
  return ["format-volume", "clear-disk", "remove-partition"].includes(program) &&
    !args.some((word) => /^-whatif$/i.test(word));
}

const USE_AN_IMAGE = "Work on an image file, as in `mkfs.ext4 -F /tmp/disk.img`, and leave real disks to the user.";

export const MACHINE_RULES: Rule[] = [
  {
    name: "run-download",
    decision: "deny",
    harm: "runs code straight from the network, unread",
    instead: "Save it with `curl -fsSL -o /tmp/install.sh https://example.com/install.sh`, read it, then run the file.",
    applies: ({ runsDownload }) => runsDownload === true,
  },
  {
    name: "wipe-disk",
    decision: "deny",
    harm: "erases a disk or a partition",
    instead: USE_AN_IMAGE,
    applies: (step) =>
      wipesByName(step) || rawTargets(step).some((path) => !isLog(path) && DISK.test(locate(path, step.cwd))) ||
      (step.program === "diskpart" && /^\s{0,8}(?:clean|format)\b/im.test(step.input)),
  },
  {
    name: "wipe-unknown-disk",
    decision: "ask",
    harm: "formats or overwrites a device that the line does not name",
    instead: USE_AN_IMAGE,
    applies: (step) =>
      rawTargets(step).some((path) =>
        !isKnown(path) &&
        (/^\/dev\/.$/.test(path) || (path.length === 1 && /^(?:mkfs|wipefs|blkdiscard)/.test(step.program)))
      ),
  },
];
