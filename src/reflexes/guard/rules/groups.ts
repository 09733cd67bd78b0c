// Which steps call for which rules. A test holds this to the rules' own `programs`, and to the order in table.ts.
import { SERVICES } from "../pretest.ts";
import type { Step } from "../step.ts";
import { wordsIn } from "../text.ts";
import { FILE_RULES } from "./files.ts";
import type { Rule } from "./rule.ts";

const DISK_TOOLS =
  "mkfs newfs mke2fs mkswap mkdosfs mkntfs blkdiscard pvcreate wipefs sgdisk sfdisk badblocks parted " +
  "cryptsetup nvme hdparm diskutil diskpart dd cp shred format clear remove";

export async function rulesFor(steps: Step[]): Promise<Rule[]> {
  const stems = new Set(steps.map(({ program }) => stemOf(program)));
  const runs = (programs: string[]) => programs.some((program) => stems.has(program));
  const writes = steps.some(({ writes }) => writes.some(({ path }) => path !== "/dev/null"));
  const rules = [...FILE_RULES];
  if (runs(["git", "gh"])) rules.push(...(await import("./repository.ts")).REPOSITORY_RULES);
  if (writes || runs(wordsIn(DISK_TOOLS)) || steps.some(({ runsDownload }) => runsDownload)) {
    rules.push(...(await import("./machine.ts")).MACHINE_RULES);
  }
  if (writes || runs(["sed"])) rules.push(...(await import("./secrets.ts")).SECRET_RULES);
  if (runs(SERVICES) || runs(wordsIn("php python python3 kubectl oc gh glab docker podman"))) {
    rules.push(...(await import("./services.ts")).SERVICE_RULES);
  }
  return rules;
}

/** `mkfs` for `mkfs.ext4`, `redis` for `redis-cli`, `pg` for `pg_restore`. */
function stemOf(program: string): string {
  return [".", "-", "_"].reduce((name, mark) => name.split(mark)[0]!, program);
}
