import { fault, type Finding, type ReviewModule, warning } from "../../core/finding.ts";
import { messageOf } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import { redact } from "../../state/redact.ts";
import { compareVersions } from "../../platform/version.ts";
import { FAILURES, lastCheck } from "./cache.ts";
import { SOURCE_RULE, sourceOf } from "./fetch.ts";
import { installedVersion, versionFileOf } from "./versions.ts";

export const review: ReviewModule["review"] = ({ home, config }) => {
  const { url, versionFile } = config.update;
  const setUrl = `Set update.url in ${home.configFile} to ${SOURCE_RULE}.`;
  if (url === undefined) {
    return versionFile ? [warning("update.versionFile has no effect without update.url.", setUrl)] : [];
  }
  const findings = sourceOf(url) ? [] : [fault(`The update check may not use ${redact(url)}.`, setUrl)];
  let installed: string;
  try {
    installed = installedVersion(versionFileOf(home, config));
  } catch (error) {
    return [...findings, fault(messageOf(error), `Correct that file or the setting in ${home.configFile}.`)];
  }
  return [...findings, ...reviewLastCheck(home, url, installed)];
};

function* reviewLastCheck(home: Home, url: string, installed: string): Generator<Finding> {
  try {
    const { latest, failure } = lastCheck(home, url);
    if (failure) {
      yield warning(`The last update check failed: ${FAILURES[failure]}.`, "Check update.url, then run rouse update.");
    }
    if (latest && compareVersions(installed, latest) < 0) {
      yield warning(`Version ${latest} is available, and you have ${installed}.`, "rouse update says how to upgrade.");
    }
  } catch (error) {
    yield warning(`${messageOf(error)}.`, "Delete it: the next update check writes it anew.");
  }
}
