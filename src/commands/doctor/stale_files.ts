import { type Finding, type Installation, warning } from "../../core/finding.ts";
import { Changes } from "../../edit/changes.ts";
import type { Host } from "../../hosts/host.ts";
import { SETUPS } from "../../hosts/setups.ts";
import { tildePath } from "../../platform/system.ts";
import { extrasFor, installExtras } from "../install/extras.ts";
import { stablePath, wiringFor } from "../install/wiring.ts";

/** Stages an install that is never applied: whatever it would change is out of date. */
export async function staleFiles({ name }: Host, installation: Installation): Promise<Finding[]> {
  const changes = new Changes(installation.home);
  const { setup, places } = await SETUPS[name].setup();
  const wiring = wiringFor(installation, {
    binary: await stablePath(changes.receipt),
    named: false,
    ...extrasFor(places, changes.receipt.hosts[name] ?? {}),
  });
  await setup.install(wiring, changes);
  installExtras(changes, name, places, wiring, installation);
  const [first, ...more] = changes.pending.map(({ path }) => tildePath(path));
  const files = more.length > 0 ? `${first} and ${more.length} more are` : `${first} is`;
  return !first ? [] : [warning(
    `${files} not what rouse install would write now.`,
    `Run rouse install ${name}; with --dry-run it shows the difference.`,
  )];
}
