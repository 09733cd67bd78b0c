import { type Command, JSON_FLAG } from "../cli/command.ts";
import { requireConfig } from "../cli/context.ts";
import { confineCommand } from "../state/home.ts";
import { print, printJson, warn } from "../cli/output.ts";
import { tildePath } from "../platform/system.ts";
import { messageOf } from "../platform/text.ts";
import { redact } from "../state/redact.ts";
import { FAILURES, rememberCheck } from "../reflexes/update/cache.ts";
import { fetchLatest, SOURCE_RULE, sourceOf } from "../reflexes/update/fetch.ts";
import { installedVersion, versionFileOf } from "../reflexes/update/versions.ts";
import { compareVersions } from "../platform/version.ts";

type UpdateStatus =
  | { status: "off"; installed: string }
  | { status: "failed"; installed: string; reason: string }
  | { status: "current" | "behind" | "ahead"; installed: string; latest: string };

export const command: Command = {
  summary: "Ask whether there is a newer version; it installs nothing",
  details: "It reads one version number from update.url, and is the only command that uses the network.\n" +
    "Exit code 1 means that you are behind, or that the check failed.",
  flags: { json: JSON_FLAG },
  examples: [
    ["rouse update", "Check now"],
    ["rouse install --updates https://example.com/VERSION", "Switch the daily check on"],
    ["rouse install --updates /mnt/tools/rouse/VERSION", "The same from a shared drive"],
  ],

  async run({ home, has }) {
    const config = await requireConfig(home);
    const address = config.update.url;
    const url = address && sourceOf(address);
    if (address && !url) {
      throw new Error(`update.url in ${home.configFile} is ${redact(address)}, but must be ${SOURCE_RULE}.`);
    }
    const versionFile = address && versionFileOf(home, config);
    const files = [versionFile, url].flatMap((path) => path && typeof path === "string" ? path : []);
    confineCommand(home, { read: files, net: url instanceof URL });

    const installed = installedVersion(versionFile);
    let report: UpdateStatus = { status: "off", installed };
    if (url) {
      const fetched = await fetchLatest(url);
      report = fetched.failure
        ? { status: "failed", installed, reason: FAILURES[fetched.failure] }
        : { status: standing(installed, fetched.latest), installed, latest: fetched.latest };
      try {
        rememberCheck(home, address, fetched);
      } catch (error) {
        warn(`rouse: the result could not be saved for the next start: ${messageOf(error)}`);
      }
    }
    if (has("json")) printJson(report);
    else if (report.status === "failed") warn(describe(report, versionFile));
    else print(describe(report, versionFile));
    return report.status === "behind" || report.status === "failed" ? 1 : 0;
  },
};

function standing(installed: string, latest: string): "current" | "behind" | "ahead" {
  const order = compareVersions(installed, latest);
  return order === 0 ? "current" : order < 0 ? "behind" : "ahead";
}

function describe(report: UpdateStatus, versionFile: string | undefined): string {
  const subject = versionFile ? `Your template (${tildePath(versionFile)})` : "Rouse";
  switch (report.status) {
    case "off":
      return "The update check is off, and Rouse uses no network. To switch it on: rouse install --updates URL";
    case "failed":
      return `rouse: the update check failed: ${report.reason}. Check update.url, or try again later.`;
    case "current":
      return `${subject} is at ${report.installed}, the newest version.`;
    case "ahead":
      return `${subject} is at ${report.installed}, ahead of the published ${report.latest}.`;
    case "behind":
      return `${subject} is at ${report.installed}, and ${report.latest} is available.\n${
        versionFile
          ? "Bring your copy up to date from where you cloned it."
          : "Get the new archive and SHA256SUMS, verify the checksum, replace the executable and run rouse install.\n" +
            'The steps are in docs/install.md in the archive, under "Upgrade".'
      }`;
  }
}
