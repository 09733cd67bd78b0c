// Wiping disks, and handing the machine to a download.
import { Options } from "../options.ts";
import { isLog, locate } from "../places.ts";
import type { Invocation } from "../invocation.ts";
import { byName, isKnown, STAR } from "../text.ts";
import { DOWNLOADED_CODE, FILE_WRITE, type Row, type Rule } from "./rule.ts";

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

/** The paths that an invocation would write over as raw devices, if they are devices. */
function rawTargets({ program, args, writes }: Invocation): string[] {
  if (program === "dd") return args.filter((word) => word.startsWith("of=")).map((word) => word.slice(3));
  if (program === "cp") return args.slice(-1).filter((path) => path.startsWith("/dev/"));
  if (/^(?:mke2fs|mkfs\.ext\d)$/.test(program) && args.includes("-n")) return []; // Elsewhere -n gives a label.
  const wipes = WIPERS.get(program.replace(/^(mkfs|newfs)[._].*/, "$1"));
  return wipes?.(args, new Options(args)) ? args : writes.map(({ path }) => path);
}

/** `test` is given each path that would be written over as a raw device. */
function writesRaw(test: (path: string, invocation: Invocation) => boolean): Row[] {
  const when = (invocation: Invocation) => rawTargets(invocation).some((path) => test(path, invocation));
  return [
    [`${[...WIPERS.keys()].join(" ")} mkfs.* mkfs_* newfs_* newfs.* dd`, "", { when }],
    [`cp ${FILE_WRITE}`, "", { when, hint: /dev\/|physicaldrive/ }],
  ];
}

const USE_AN_IMAGE = "Work on an image file, and leave real disks to the user.";

export const RULES: Rule[] = [
  {
    name: "run-download",
    decision: "deny",
    harm: "runs code straight from the network, unread",
    instead: "Save it to a file, read it, then run the file.",
    rows: [[DOWNLOADED_CODE, "", { when: () => true }]],
  },
  {
    name: "wipe-disk",
    decision: "deny",
    harm: "erases a disk or a partition",
    instead: USE_AN_IMAGE,
    rows: [
      ...writesRaw((path, { cwd }) => !isLog(path) && DISK.test(locate(path, cwd))),
      ["diskutil", "erase*|zero*|random*|secureerase|partitiondisk|reformat|delete*, * erase*|delete*"],
      ["diskpart", "", { when: ({ input }) => /^\s{0,8}(?:clean|format)\b/im.test(input) }],
      ["format", "", { when: ({ args }) => args.some((word) => /^[a-z]:\\?$/i.test(word)), hint: /\b[a-z]:/ }],
      ["format-volume clear-disk remove-partition", ""],
    ],
  },
  {
    name: "wipe-unknown-disk",
    decision: "ask",
    harm: "formats or overwrites a device that the line does not name",
    instead: USE_AN_IMAGE,
    rows: writesRaw((path, { program }) =>
      !isKnown(path) && (/^\/dev\/.$/.test(path) || (path.length === 1 && /^(?:mkfs|wipefs|blkdiscard)/.test(program)))
    ),
  },
];
