import type { Finding, ReviewModule } from "../../core/finding.ts";
import { messageOf } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import { redact } from "../../state/redact.ts";
import { compareVersions } from "../../platform/version.ts";
import { lastCheck } from "./cache.ts";
import { FAILURES } from "./failures.ts";
import { SOURCE_RULE, sourceOf } from "./fetch.ts";
import { installedVersion, versionFileOf } from "./versions.ts";

export const review: ReviewModule["review"] = ({ home, config }) => {
  const { url, versionFile } = config.update;
  const setUrl = `Set update.url in ${home.configFile} to ${SOURCE_RULE}.`;
  if (url === undefined) {
    const message = "update.versionFile has no effect without update.url.";
    return versionFile ? [{ level: "warning", message, cure: setUrl }] : [];
  }
  const findings: Finding[] = [];
  if (!sourceOf(url)) {
    findings.push({ level: "fault", message: `The update check may not use ${redact(url)}.`, cure: setUrl });
  }
  let installed: string;
  try {
    installed = installedVersion(versionFileOf(home, config));
  } catch (error) {
    const cure = `Correct that file or the setting in ${home.configFile}.`;
    return [...findings, { level: "fault", message: messageOf(error), cure }];
  }
  return [...findings, ...reviewLastCheck(home, url, installed)];
};

function* reviewLastCheck(home: Home, url: string, installed: string): Generator<Finding> {
  try {
    const { latest, failure } = lastCheck(home, url);
    if (failure) {
      const message = `The last update check failed: ${FAILURES[failure]}.`;
      yield { level: "warning", message, cure: "Check update.url, then run rouse update." };
    }
    if (latest && compareVersions(installed, latest) < 0) {
      const message = `Version ${latest} is available, and you have ${installed}.`;
      yield { level: "warning", message, cure: "rouse update says how to upgrade." };
    }
  } catch (error) {
    yield {
      level: "warning",
      message: `${messageOf(error)}.`,
      cure: "Delete it: the next update check writes it anew.",
    };
  }
}
