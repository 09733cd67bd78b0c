// What is wired on one host, and what is wrong with that before anything is run.
import type { Host } from "../../hosts/host.ts";
import type { Hook, Probe } from "../../hosts/probe.ts";
import { Changes } from "../../edit/changes.ts";
import { exists } from "../../platform/files.ts";
import { resolve } from "../../platform/path.ts";
import { EXECUTABLE, tildePath, type Variables, withEnvironment } from "../../platform/system.ts";
import { messageOf } from "../../platform/text.ts";
import { findHome, type Home } from "../../state/home.ts";
import { fault, type Finding, warning } from "../../core/finding.ts";
import { callsRouse } from "../../hosts/shared/own_hooks.ts";
import { flagOf, whyNotRun } from "./command_line.ts";
import { findServer, type Server } from "./server.ts";
import { variablesFor } from "./mock_host.ts";
import type { HostReceipt } from "../../edit/receipt.ts";
import { otherInstalledFolders } from "../../hosts/installed_folders.ts";
import { SETUPS } from "../../hosts/setups.ts";
import { isInstalled, wordsOf } from "../../hosts/shared/hook_groups.ts";
import { findOnPath } from "../../platform/process.ts";

export interface Wired {
  host: Host;
  /** The host's title. It also names the settings file, if that is not the one in use. */
  title: string;
  /** The variables that point the host at these entries. */
  environment: Variables;
  probe: Probe;
  /** Whether `install` wired it, as against entries written by hand. */
  byInstall: boolean;
  /** Rouse's own hooks, if they are safe to run. */
  hooks: Hook[];
  othersHooks: Hook[];
  server?: Server;
  /** The folders that entries register with `--project`. */
  folders: string[];
  findings: Finding[];
}

/** One for each folder that the host is wired in, the present one first. None where there is no sign of Rouse. */
export async function findWired(host: Host, home: Home, folder: string): Promise<Wired[]> {
  const reader = new Changes(home);
  const { setup } = await SETUPS[host.name].setup();
  const others = await otherInstalledFolders(host.name, setup, reader.receipt);
  const receipt = reader.receipt.hosts[host.name];
  const isOnlyElsewhere = others.length > 0 && !reader.receipt.files[setup.movable!.file()];
  const here = await findWiredHere(host, reader, folder, isOnlyElsewhere ? undefined : receipt);
  const found = here ? [here] : [];
  for (const { file, environment } of others) {
    const wired = await withEnvironment(environment, () => findWiredHere(host, reader, folder, receipt));
    if (wired) found.push({ ...wired, environment, title: `${host.title} (${tildePath(file)})` });
  }
  return found;
}

async function findWiredHere(
  host: Host,
  reader: Changes,
  folder: string,
  receipt?: HostReceipt,
): Promise<Wired | undefined> {
  const { probe } = await SETUPS[host.name].probe();
  const { hooks, findings } = await probe.findHooks(reader, folder);
  const server = await findServer(reader, host.name).catch((error) => {
    if (receipt?.serverFiles) findings.push(fault(`${messageOf(error)}.`, "Repair that file."));
    return undefined;
  });
  const own = hooks.filter(callsRouse);
  if (!receipt && !server && own.length === 0) return undefined;

  const byInstall = Boolean(receipt) || own.some((hook) => isInstalled(hook.entry) && !hook.inRepository);
  if (byInstall && own.length === 0 && findings.length === 0) {
    findings.push(fault("Rouse was installed here, but its entries are gone.", `Run rouse install ${host.name}.`));
  }
  const othersHooks = hooks.filter((hook) => !own.includes(hook));
  const found = { host, title: host.title, environment: {}, probe, byInstall, othersHooks, server, findings };
  const wired: Wired = { ...found, hooks: [], folders: [] };
  for (const hook of own) addIfRunnable(wired, hook, reader.home, folder);
  const twice = own.find((hook) =>
    !isInstalled(hook.entry) && own.some((it) => isInstalled(it.entry) && it.event === hook.event)
  );
  if (twice) {
    const message = `${twice.event} has a Rouse entry written by hand beside the installed one, which only costs time.`;
    findings.push(warning(message, `Remove it from ${twice.file}.`));
  }
  return wired;
}

function addIfRunnable(
  { probe, hooks, folders, findings, byInstall }: Wired,
  hook: Hook,
  home: Home,
  folder: string,
): void {
  if (wordsOf(hook.entry).includes("--team") && !findOnPath("rouse")) {
    const message = `The entries in ${hook.file} do nothing for you, because rouse is not on PATH.`;
    return void findings.push((byInstall ? warning : fault)(message, `Link ${EXECUTABLE} into a folder on PATH.`));
  }
  const why = whyNotRun(hook, probe);
  if (why) {
    const cure = "To have it checked, leave only the path of this rouse and its arguments.";
    findings.push(warning(`The ${hook.event} entry in ${hook.file} was not run: ${why}.`, cure));
    return;
  }
  hooks.push(hook);
  const [project, ownHome] = ["--project", "--home"].map((flag) => flagOf(hook, flag, variablesFor(probe, folder)));
  if (project && exists(resolve(folder, project))) folders.push(resolve(folder, project));
  else if (project) findings.push(fault(`--project ${project} is not there.`, `Correct it in ${hook.file}.`));
  if (ownHome && findHome(ownHome).root !== home.root) {
    const message = `The entries use the home ${ownHome}, but the settings checked here are those in ${home.root}.`;
    findings.push(warning(message, `Run rouse doctor --home ${ownHome}`));
  }
}
