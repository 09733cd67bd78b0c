import type { Outcome, Reflex, Scene } from "../../core/reflex.ts";
import { Daily } from "../../state/daily.ts";
import { lastCheck } from "./cache.ts";
import { installedVersion, versionFileOf } from "./versions.ts";
import { compareVersions } from "../../platform/version.ts";

export const react: Reflex = (_, scene) => {
  const { call, slot, home, config } = scene;
  if (call.agent || slot.page !== 1 || config.update.url === undefined) return undefined;
  const check = new Daily(home, "update-check");
  const nudge = new Daily(home, "update-nudge");
  const { latest } = nudge.isDue ? lastCheck(home, config.update.url) : {};
  if (!check.isDue && !latest) return undefined;

  const versionFile = versionFileOf(home, config);
  return {
    access: { read: versionFile ? [versionFile] : [], run: check.isDue },
    async run() {
      if (check.claim()) (await import("../../platform/process.ts")).spawnDetached(["update", "--home", home.root]);
      if (!latest) return undefined;
      const installed = installedVersion(versionFile);
      if (compareVersions(installed, latest) >= 0 || !nudge.claim()) return undefined;
      return announce(installed, latest, scene);
    },
  };
};

function announce(installed: string, latest: string, { host, config }: Scene): Outcome {
  const news = (of: string) =>
    `Version ${latest} of ${config.update.versionFile ? of : "Rouse"} is available, and ${installed} is installed.`;
  const how = host.skillPrefix === undefined ? "`rouse update`" : `${host.skillPrefix}upgrade`;
  const heading = `[Rouse] ${
    news("the user's template")
  } Tell the user that ${how} gives the steps; do not upgrade unasked.`;
  return {
    sections: [{ part: "briefing", heading, body: "" }],
    // Where the host hides notices they go to the agent, who has just been told.
    notices: host.hidesNotices ? [] : [`${news("your template")} ${how} gives the steps.`],
  };
}
