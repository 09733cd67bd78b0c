import type { Places } from "../../hosts/places.ts";
import { UsageError } from "../../platform/errors.ts";
import { didYouMean } from "../../platform/suggest.ts";
import type { Host } from "../../hosts/host.ts";
import type { Setup } from "../../hosts/setup.ts";
import { HOSTS } from "../../hosts/table.ts";
import { findOnPath, run } from "../../platform/process.ts";
import { compareVersions } from "../../platform/version.ts";
import { HOST_NAMES, SETUPS } from "../../hosts/setups.ts";

export type ChosenHost = Pick<Host, "name" | "title"> & { setup: Setup; places: Places };

/** The named hosts, or all of them. */
export async function loadSetups(names: string[]): Promise<ChosenHost[]> {
  const unknown = names.find((name) => !HOST_NAMES.includes(name));
  if (unknown !== undefined) {
    throw new UsageError(
      `There is no host "${unknown}".${didYouMean(unknown, HOST_NAMES) || ` Use ${HOST_NAMES.join(", ")}.`}`,
    );
  }
  const rows = HOSTS.filter(({ name }) => names.length === 0 || names.includes(name));
  return await Promise.all(rows.map(async ({ name, title }) => ({ name, title, ...await SETUPS[name].setup() })));
}

/** Says so when the host on PATH is older than Rouse needs. */
export async function versionWarning({ title, setup: { minimum } }: ChosenHost): Promise<string | undefined> {
  const program = minimum && findOnPath(minimum.program);
  if (!program) return undefined;
  const found = /(?<!\d)\d+(?:\.\d+)+/.exec((await run([program, "--version"], { timeoutMs: 5_000 })).stdout)?.[0];
  if (!found || compareVersions(found, minimum.version) >= 0) return undefined;
  return `${title} ${found} is older than ${minimum.version}, the first that Rouse works with. Upgrade it.`;
}
