// What a wake tells the user. It is computed from what was read and run, and never left to the model.
import { clip, oneLine, plural, printable } from "../../platform/text.ts";
import { type CheckResult, firstLine } from "./preflight.ts";
import { type Role, ROLES } from "./sources.ts";
import type { TierFile } from "./tiers.ts";
import { localDate } from "../../platform/time.ts";

export interface WakeStatus {
  /** Undefined when there is no context.json. */
  registry?: string;
  files: TierFile[];
  memoryBudget: number;
  missingFolders: string[];
  names: string[];
  unmatched: string[];
  checks: CheckResult[];
  checksNotRun?: boolean;
  /** The goal and age of the latest work here. */
  thread?: string;
  /** What is wrong in the two JSON files. */
  problems: string[];
}

const ITEMS_SHOWN = 10;

export function blockers({ checks }: Pick<WakeStatus, "checks">): CheckResult[] {
  return checks.filter(({ verdict }) => verdict === "BLOCK");
}

export function statusBlock(report: WakeStatus): string {
  const { registry, files, names, thread } = report;
  const isBlocked = blockers(report).length > 0;
  const line = (role: Role, always: unknown) => {
    const file = files.find((each) => each.role === role);
    return always || file?.state === "to read" ? [`${ROLES[role].title}: ${describeFile(file)}`] : [];
  };
  const lines = [
    ...(registry ? [] : ["Context registry: not found — Tier 1-4 paths skipped"]),
    ...line("constitution", registry ?? files[0]?.role === "constitution"),
    ...line("identity", registry),
    ...line("brand", false),
    `Tier 1.5 (hooks): ${describeChecks(report)}`,
    ...line("handoff", registry),
    ...line("strategy", false),
    ...line("manifest", false),
    `Tier 2.6 (memory): ${describeMemory(report)}`,
    ...(registry ? [`Per-WIP handoffs: ${describeGroup(files, "wip") || "none"}`] : []),
    ...(registry && names.length > 0 ? [`Tier 4 (names): ${describeNames(report)}`] : []),
    `Thread: ${thread ?? "none"}`,
    `Skipped (not found): ${[...pathsIn(files, "not found"), ...report.missingFolders].join(", ") || "none"}`,
    ...skippedLines(files),
    ...warningLines(report),
  ];
  return printable([
    `Rouse · Waky Waky — ${isBlocked ? "blocked by a required check" : "context restored"}.`,
    ...lines.map((text) => `  ${text}`),
    "",
    isBlocked ? whatToFix(report) : "Ready. What are we picking up?",
  ].join("\n"));
}

/** One line, and below it one for each thing that went wrong. */
export function reloadedLines(report: WakeStatus): string {
  const line = `🔄 Context reloaded post-compaction. [Tier 1.5: ${describeChecks(report)}; Tier 2.6: ${
    describeMemory(report)
  }]`;
  return printable([line, ...warningLines(report)].join("\n"));
}

/** For the agent after a compaction, when there is no status block to say what is absent. */
export function absenceLines({ files }: WakeStatus): string[] {
  const missing = pathsIn(files, "not found");
  return [...(missing.length ? [`Skipped (not found): ${missing.join(", ")}`] : []), ...skippedLines(files)];
}

export function whatToFix(report: Pick<WakeStatus, "checks">): string {
  const names = blockers(report).map(({ name }) => name);
  return `Fix what the required ${names.length > 1 ? "checks report" : "check reports"}: ${names.join(", ")}.`;
}

function describeFile(file: TierFile | undefined): string {
  if (!file) return "not configured";
  if (file.state === "out of scope" || file.state === "unreadable") return `skipped (${file.state})`;
  return file.role === "handoff" && file.document ? `${file.state} (last updated: ${lastUpdated(file)})` : file.state;
}

// A checkout or a sync resets the file's time, so the date that it states comes first.
function lastUpdated({ document }: TierFile): string {
  const stated = /updated[^\n\d]{0,12}(\d{4}-\d\d-\d\d)/i.exec(document!.text.slice(0, 1_000))?.[1];
  return stated ?? localDate(document!.modified) ?? "unknown";
}

export function describeChecks({ checks, checksNotRun }: Pick<WakeStatus, "checks" | "checksNotRun">): string {
  if (checksNotRun) return "not run (nothing is run during a tool call)";
  if (checks.length === 0) return "none registered";
  const count = (wanted: CheckResult["verdict"]) => checks.filter(({ verdict }) => verdict === wanted).length;
  const passed = `${count("PASS")}/${checks.length}`;
  const warned = count("WARN") ? `, ${count("WARN")} WARN` : "";
  const summary = firstLine(checks.find(({ stdout }) => stdout)?.stdout ?? "");
  return `${count("BLOCK") ? `BLOCKED, ${passed} passed` : `PASSED ${passed}`}${warned}${summary && ` — ${summary}`}`;
}

function describeMemory({ files, memoryBudget }: WakeStatus): string {
  const file = files.find(({ role }) => role === "memory");
  if (!file) return "none (no index path resolved)";
  if (!file.document) return `none (${file.state})`;
  const { kept = 0, unread } = file.document;
  const kilobytes = (bytes: number) => `${Math.ceil(bytes / 1024)} KB`;
  return `${file.state} ~${kilobytes(kept)} (budget ${kilobytes(memoryBudget)})${unread ? ", truncated" : ""}`;
}

function describeGroup(files: TierFile[], role: Role): string {
  return (["loaded", "to read"] as const).flatMap((state) => {
    const { length } = files.filter((file) => file.role === role && file.state === state);
    return length ? `${state} (${plural(length, "file")})` : [];
  }).join(", ");
}

function describeNames({ files, unmatched }: WakeStatus): string {
  const misses = unmatched.length ? `no file for ${unmatched.join(", ")}` : "";
  return [describeGroup(files, "named"), misses].filter(Boolean).join("; ") || "none";
}

function pathsIn(files: TierFile[], wanted: TierFile["state"]): string[] {
  const describe = ({ path, reason }: TierFile) => reason ? `${path} (${clip(oneLine(reason), 80)})` : path;
  return [...new Set(files.filter(({ state }) => state === wanted).map(describe))];
}

function skippedLines(files: TierFile[]): string[] {
  return (["out of scope", "unreadable"] as const).flatMap((state) => {
    const paths = pathsIn(files, state);
    return paths.length ? `Skipped (${state}): ${firstFew(paths).join(", ")}` : [];
  });
}

function warningLines({ checks, problems }: WakeStatus): string[] {
  return [...firstFew(problems).map((problem) => `⚠ WARN ${problem}`), ...checks.flatMap(({ line }) => line ?? [])];
}

function firstFew(items: string[]): string[] {
  if (items.length <= ITEMS_SHOWN) return items;
  return [...items.slice(0, ITEMS_SHOWN), `and ${items.length - ITEMS_SHOWN} more (see rouse wake --json)`];
}
