// What is wired on one host, and what is wrong with that before anything is run.
import type { Host } from "../../hosts/host.ts";
import type { Hook, Probe } from "../../hosts/probe.ts";
import { Changes } from "../../edit/changes.ts";
import { extrasFor, installExtras, placesOf } from "../install/extras.ts";
import { wiringFor } from "../install/wiring.ts";
import { exists } from "../../platform/files.ts";
import { resolve } from "../../platform/path.ts";
import { tildePath } from "../../platform/system.ts";
import { messageOf } from "../../platform/text.ts";
import { findHome, type Home } from "../../state/home.ts";
import { fault, type Finding, type Installation, warning } from "../../core/finding.ts";
import { flagOf, isInstalled, isRouses, whyNotRun } from "../../hosts/shared/own_hooks.ts";
import { findServer, type Server } from "./server.ts";
import { variablesFor } from "./stand_in.ts";
import { SETUPS } from "../../hosts/setups.ts";

export interface Wired {
  host: Host;
  probe?: Probe;
  /** Whether `install` wired it, as against entries written by hand. */
  byInstall: boolean;
  /** Rouse's, and safe to run. */
  hooks: Hook[];
  othersHooks: Hook[];
  server?: Server;
  /** The folders that entries register with `--project`. */
  folders: string[];
  findings: Finding[];
}

/** Undefined for a host on which there is no sign of Rouse. */
export async function findWired(host: Host, home: Home, folder: string): Promise<Wired | undefined> {
  const reader = new Changes(home);
  const receipt = reader.receipt.hosts[host.name];
  const probe = (await SETUPS[host.name].probe?.())?.probe;
  const { hooks, findings } = await probe?.survey(reader, folder) ?? { hooks: [], findings: [] };
  const server = await findServer(reader, host.name).catch((error) => {
    if (receipt?.serverFiles) findings.push(fault(`${messageOf(error)}.`, "Repair that file."));
    return undefined;
  });
  const own = hooks.filter(isRouses);
  if (!receipt && !server && own.length === 0) return undefined;

  const byInstall = Boolean(receipt) || own.some((hook) => isInstalled(hook) && !hook.inRepository);
  const isBare = probe ? own.length === 0 && byInstall : !server && receipt?.mcp !== false;
  if (isBare && findings.length === 0) {
    findings.push(fault("Rouse was installed here, but its entries are gone.", `Run rouse install ${host.name}.`));
  }
  const othersHooks = hooks.filter((hook) => !own.includes(hook));
  const wired: Wired = { host, probe, byInstall, hooks: [], othersHooks, server, folders: [], findings };
  for (const hook of own) admit(wired, hook, home, folder);
  const twice = own.find((hook) => !isInstalled(hook) && own.some((it) => isInstalled(it) && it.event === hook.event));
  if (twice) {
    const message = `${twice.event} has a Rouse entry written by hand beside the installed one, so Rouse speaks twice.`;
    findings.push(warning(message, `Remove it from ${twice.file}.`));
  }
  return wired;
}

function admit({ probe, hooks, folders, findings }: Wired, hook: Hook, home: Home, folder: string): void {
  const why = whyNotRun(hook, probe!);
  if (why) {
    const cure = "To have it checked, leave only the path of this rouse and its arguments.";
    findings.push(warning(`The ${hook.event} entry in ${hook.file} was not run: ${why}.`, cure));
    return;
  }
  hooks.push(hook);
  const [project, ownHome] = ["--project", "--home"].map((flag) => flagOf(hook, flag, variablesFor(probe!, folder)));
  if (project && exists(resolve(folder, project))) folders.push(resolve(folder, project));
  else if (project) findings.push(fault(`--project ${project} is not there.`, `Correct it in ${hook.file}.`));
  if (ownHome && findHome(ownHome).root !== home.root) {
    const message = `The entries use the home ${ownHome}, but the settings checked here are those in ${home.root}.`;
    findings.push(warning(message, `Run rouse doctor --home ${ownHome}`));
  }
}

/** Stages an install that is never applied: whatever it would change is out of date. */
export async function staleFiles({ name }: Host, installation: Installation): Promise<Finding[]> {
  const changes = new Changes(installation.home);
  const places = await placesOf(name);
  const wiring = wiringFor(installation, { named: false, ...extrasFor(places, changes.receipt.hosts[name] ?? {}) });
  await (await SETUPS[name].setup()).setup.install(wiring, changes);
  installExtras(changes, name, places, wiring, installation);
  const [first, ...more] = changes.pending.map(({ path }) => tildePath(path));
  const files = more.length > 0 ? `${first} and ${more.length} more are` : `${first} is`;
  return !first ? [] : [warning(
    `${files} not what rouse install would write now.`,
    `Run rouse install ${name}; with --dry-run it shows the difference.`,
  )];
}
