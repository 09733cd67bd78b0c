// One host, tried from end to end.
import type { Probe } from "../../hosts/probe.ts";
import { receiptFile } from "../../edit/receipt.ts";
import { factsOf } from "../../platform/files.ts";
import { asList } from "../../platform/json.ts";
import { now, WORKING_DIRECTORY } from "../../platform/system.ts";
import { readRules } from "../../reflexes/rules/read.ts";
import type { Config } from "../../state/config.ts";
import { readLog } from "../../state/log.ts";
import { findProject, livingProjects, withProject } from "../../state/project.ts";
import { attempt, distinct, fault, type Finding, type Installation, warning } from "../../core/finding.ts";
import { missedConversations } from "./past_failures.ts";
import { Launcher } from "./launcher.ts";
import { staleFiles } from "./stale_files.ts";
import { previewStart, type StartPreview } from "./start_preview.ts";
import { relatedHooks } from "./related.ts";
import { makeScratch } from "./scratch.ts";
import { MockHost } from "./mock_host.ts";
import { type RealRules, type Trial, Trials } from "./trials.ts";
import type { Wired } from "./wired.ts";
import type { HostRules } from "../../core/host.ts";

export interface HostReport {
  name: string;
  title: string;
  checks: Trial[];
  start?: StartPreview;
  findings: Finding[];
}

/** `folder` is an empty place for scratch files. */
export async function examineHost(wired: Wired, installation: Installation, folder: string): Promise<HostReport> {
  const { host, probe, byInstall, hooks, server } = wired;
  const { home } = installation;
  const config = wired.folders.reduce(withProject, installation.config);
  const scratch = makeScratch(folder, home, installation.config, findProject(config, WORKING_DIRECTORY));
  const cure = `${byInstall ? "Run" : "Correct the entry, or replace it by running"} rouse install ${host.name}.`;
  const launcher = new Launcher(scratch, cure, server);
  const report: HostReport = { name: host.name, title: wired.title, checks: [], findings: [...wired.findings] };

  if (hooks.length > 0) {
    const { adapter } = await host.load();
    const mockHost = new MockHost(probe, hooks, launcher, adapter.cap);
    // Before the trials, which add to the scratch state.
    report.start = await previewStart(mockHost, WORKING_DIRECTORY, home);
    const trials = await runTrials(new Trials(mockHost, byInstall), config, adapter.rules);
    report.checks.push(...trials.results);
    report.findings.push(...trials.findings, ...overlaps(wired, probe, config));
  }
  if (server) await tryServer(launcher, report);
  report.findings.push(...launcher.findings);
  for (const { where, message } of readLog(scratch.home, "errors")) {
    report.findings.push(warning(`A hook swallowed an error in this check: ${where}: ${message}`, cure));
  }

  // After a fault the files are likely to differ anyway, and staging an install may throw.
  if (byInstall && !report.findings.some(({ level }) => level === "fault")) {
    report.findings.push(...await attempt("The installed files", () => staleFiles(host, installation)));
  }
  if (report.start) {
    const wiredAt = factsOf(byInstall ? receiptFile(home) : hooks[0]!.file)?.modified ?? now();
    const seesReplies = byInstall && config.reflexes.thread !== false;
    report.findings.push(
      ...await attempt("The transcripts", () => missedConversations(home, host, wiredAt, seesReplies)),
    );
  }
  return { ...report, findings: distinct(report.findings) };
}

async function runTrials(trials: Trials, config: Config, host?: HostRules): Promise<Trials> {
  const isOff = (reflex: string) => config.reflexes[reflex] === false;
  const whyNot = (reflex: string) =>
    isOff(reflex) ? "switched off" : trials.host.probe.compaction ? undefined : "no hook follows a compaction here";
  const [noRules, noThread] = [whyNot("rules"), whyNot("thread")];
  if (noRules) trials.skip("rules", noRules);
  else {
    const real = await rulesToTry(config, host);
    for (const rules of real.length > 0 ? real : [undefined]) await trials.rules(rules);
  }
  if (noThread) trials.skip("thread", noThread);
  else await trials.thread();
  if (isOff("guard")) trials.skip("rail", "switched off");
  else await trials.rail();
  return trials;
}

/** The current project's rules, and the longest of any project: if those arrive whole, shorter ones will. */
async function rulesToTry(config: Config, host?: HostRules): Promise<RealRules[]> {
  const here = findProject(config, WORKING_DIRECTORY);
  const sound: RealRules[] = [];
  for (const project of [...(here ? [here] : []), ...livingProjects(config)]) {
    const { files, faults } = await readRules(project, config, { host });
    if (files.length > 0 && faults.length === 0) sound.push({ worktree: project.worktree, files });
  }
  const length = ({ files }: RealRules) => files.reduce((sum, { text }) => sum + text.length, 0);
  const [longest] = sound.toSorted((a, b) => length(b) - length(a));
  return [...new Set([sound.find(({ worktree }) => worktree === here?.worktree), longest])].flatMap((it) => it ?? []);
}

async function tryServer(launcher: Launcher, { checks, findings }: HostReport): Promise<void> {
  const started = now();
  const result = await launcher.askServer("tools/list", {}, launcher.scratch.sample);
  if (asList(result?.tools).length > 0) {
    checks.push({ name: "server", result: "ok", detail: "starts and offers its tools", milliseconds: now() - started });
    return;
  }
  checks.push({ name: "server", result: "failed", detail: "no answer" });
  if (result) findings.push(fault("The MCP server offers no tools.", launcher.cure));
}

function overlaps({ othersHooks }: Wired, probe: Probe, config: Config): Finding[] {
  const chat = { session: "", cwd: "", transcript: "" };
  const injecting = [
    ...probe.start(chat),
    ...probe.turn(chat, "", "").slice(0, 1),
    ...probe.compaction?.(chat).slice(-1) ?? [],
  ];
  return relatedHooks(othersHooks.filter((hook) => injecting.some(({ event }) => event === hook.event)), config);
}
