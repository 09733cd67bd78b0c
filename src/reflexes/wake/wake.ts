// A wake: the tiers, the pre-flight checks, the thread and the status block. Hooks, the command and MCP share it.
import { renderWhole, sizeOf } from "../../core/fit.ts";
import type { Section } from "../../core/reflex.ts";
import { swallow } from "../../state/swallow.ts";
import type { Cap } from "../../core/host.ts";
import type { Access } from "../../platform/confine.ts";
import { checkListPlaces, loadChecks, type PreflightCheck } from "./checks.ts";
import { checkOutput, directions, type WakeRequest } from "./directions.ts";
import { type CheckResult, runChecks } from "./preflight.ts";
import { planTiers } from "./plan.ts";
import { blockers, reloadedLines, statusBlock, type WakeStatus } from "./status.ts";
import { describeWork, planThread } from "./thread.ts";
import { fingerprintOf, type TierFile, tierSections, withinRoom } from "./tiers.ts";

export interface WakeOptions {
  /** What the tier files may take. Default: all that a wake ever loads. */
  room?: Cap;
  /** Whether the status, the checks' output and the thread come out of that room too. */
  shared?: boolean;
  /** What the context holds already, and so is not given again. */
  told?: { tiers: string[]; thread: boolean };
  /** For a caller that may already have run them, or that gives no results because it may not run them. */
  runChecks?(checks: PreflightCheck[]): Promise<CheckResult[]>;
}

export interface Wake {
  /** For the agent: `renderWhole(sections)` is the whole text. */
  sections: Section[];
  /** For the user: the status block, or after a compaction its one line. */
  status: string;
  /** Whether a required check failed. */
  blocked: boolean;
  report: WakeStatus;
}

interface WakePlan {
  /** It also covers a later plan from the same settings, so a server can confine itself once. */
  access: Access;
  /** The names that match no file. */
  unmatched: string[];
  run(delivery?: WakeOptions): Promise<Wake>;
}

/** Extra room, since the status line of a partly loaded group is the longest. */
const SLACK = 64;

/** Reads the settings and looks at file names. Keep `access`, then call `run`, which reads the files and runs checks. */
export async function planWake(request: WakeRequest): Promise<WakePlan> {
  const { home, project, names = [], occasion = "asked" } = request;
  const tiers = await planTiers(home, names, occasion === "compaction");
  const { checks, problems } = await loadChecks(home);
  const thread = await swallow(home, "wake", () => planThread(request, occasion));
  return {
    access: {
      read: [...tiers.access.read ?? [], ...checkListPlaces(home), ...thread?.access.read ?? []],
      run: checks.length > 0 || thread?.access.run,
    },
    unmatched: tiers.sources.unmatched,
    async run(delivery = {}) {
      const results = await (delivery.runChecks ?? runChecks)(checks);
      const brief = await swallow(home, "wake", () => thread?.read());
      const reportOf = (files: TierFile[]): WakeStatus => ({
        registry: tiers.registry.path,
        memoryBudget: tiers.registry.memoryBudget,
        missingFolders: tiers.sources.missingFolders,
        unmatched: tiers.sources.unmatched,
        thread: brief && describeWork(brief.card),
        problems: [...tiers.registry.problems, ...tiers.sources.problems, ...problems],
        checks: results,
        checksNotRun: results.length < checks.length,
        names,
        files,
      });
      const beside = (files: TierFile[]) => [
        directions(reportOf(files), occasion),
        ...checkOutput(results),
        ...(brief?.section && !delivery.told?.thread ? [brief.section] : []),
      ];
      const files = tiers.read(project)
        .map((file) => ({
          ...file,
          isInContext: file.state === "loaded" && delivery.told?.tiers.includes(fingerprintOf(file)),
        }));
      const report = reportOf(choose(files, beside, delivery));
      return {
        sections: [...beside(report.files), ...tierSections(report.files)],
        status: occasion === "compaction" ? reloadedLines(report) : statusBlock(report),
        blocked: blockers(report).length > 0,
        report,
      };
    },
  };
}

// The status grows with the list of files to read, so unless all fit, room is kept for the longest that it can be.
function choose(
  files: TierFile[],
  beside: (files: TierFile[]) => Section[],
  { room, shared }: WakeOptions,
): TierFile[] {
  if (!room) return files;
  if (!shared) return withinRoom(files, room);
  const besides = (status: TierFile[]) => sizeOf(`${renderWhole(beside(status))}\n\n`, room.unit);
  if (besides(files) + sizeOf(renderWhole(tierSections(files)), room.unit) <= room.limit) return files;
  return withinRoom(files, { ...room, limit: room.limit - besides(withinRoom(files, { ...room, limit: 0 })) - SLACK });
}
