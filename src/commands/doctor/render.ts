// The doctor's report as text: a line for each check, and a cure for each problem.
import { columns } from "../../platform/wrap.ts";
import type { Finding } from "../../core/finding.ts";
import { tildePath } from "../../platform/system.ts";
import { plural } from "../../platform/text.ts";
import type { Examination } from "./examine.ts";
import type { HostReport } from "./examine_host.ts";

interface DoctorReport extends Examination {
  ok: boolean;
  confined: boolean;
}

const RESULTS = { ok: "ok", failed: "FAILED", skipped: "-" };

export function allFindings({ hosts, findings }: Examination): Finding[] {
  return [...hosts.flatMap((host) => host.findings), ...findings];
}

/** `verbose` adds the text of a start, and the findings that need no action. */
export function render(report: DoctorReport, verbose: boolean): string {
  const { hosts, findings, confined } = report;
  const previewed = hosts.filter(({ start }) => start);
  return [
    ...hosts.map(hostBlock),
    ...(verbose ? previewed.map(previewText) : []),
    previewed.length > 0 && previewTable(report, previewed),
    findings.filter(({ level }) => verbose || level !== "info").flatMap(findingLines).join("\n"),
    confined && "Confinement is in force: a confined process was refused other files, programs and the network.",
    summary(allFindings(report)),
  ].filter(Boolean).join("\n\n");
}

function hostBlock({ title, checks, findings }: HostReport): string {
  const rows = checks.map(({ name, result, milliseconds, detail }) => {
    const time = milliseconds === undefined ? "" : `${milliseconds} ms`.padStart(7);
    return [name, RESULTS[result], time, detail];
  });
  const problems = findings.flatMap(findingLines).map((line) => `  ${line}`);
  return [title, columns(rows), ...problems].filter(Boolean).join("\n");
}

function findingLines({ level, message, cure }: Finding): string[] {
  if (level === "info") return [[message, cure].filter(Boolean).join(" ")];
  return [`${level === "fault" ? "Fault" : "Warning"}: ${message}`, ...(cure ? [`  Cure: ${cure}`] : [])];
}

function previewText({ title, start }: HostReport): string {
  const text = start!.sections.map(({ text }) => text).join("\n\n");
  return text && `${title} would start with:\n${text.replace(/^/gm, "  │ ")}`;
}

function previewTable({ folder, project }: DoctorReport, hosts: HostReport[]): string {
  const place = `${tildePath(folder)}${project === undefined ? ", which is in no registered project," : ""}`;
  const sections = hosts.map(({ start }) =>
    start!.sections.map(({ title, source, characters }) => (
      { name: source ? `${title} (${tildePath(source)})` : title, characters }
    ))
  );
  const names = [...new Set(sections.flat().map(({ name }) => name))];
  if (names.length === 0) return `A start in ${place} injects nothing.`;
  const row = (
    label: string,
    cells: (string | number)[],
  ) => [label, ...cells.map((cell, column) => String(cell).padStart(Math.max(hosts[column]!.title.length, 7)))];
  const sizes = (wanted?: string) =>
    sections.map((ofHost) =>
      ofHost.filter(({ name }) => name === (wanted ?? name)).reduce((sum, { characters }) => sum + characters, 0) || "-"
    );
  return `A start in ${place} injects, in characters:\n${
    columns([
      row("", hosts.map(({ title }) => title)),
      ...names.map((name) => row(name, sizes(name))),
      row("In all", sizes()),
      row("Time", hosts.map(({ start }) => `${start!.milliseconds} ms`)),
    ])
  }`;
}

function summary(findings: Finding[]): string {
  const [faults = 0, warnings = 0] = ["fault", "warning"].map((kind) =>
    findings.filter(({ level }) => level === kind).length
  );
  if (faults + warnings === 0) return "All is well.";
  return `${faults > 0 ? plural(faults, "fault") : "No fault"}${warnings ? `, ${plural(warnings, "warning")}` : ""}.`;
}
