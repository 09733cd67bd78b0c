// A wake inside a hook: the entry that runs the checks, keeps the marks and speaks to the user.
import { type Hold, type Outcome, type Reaction, type Scene, THREAD_TOLD } from "../../core/reflex.ts";
import { swallow } from "../../state/swallow.ts";
import { isPermitted } from "../../platform/confine.ts";
import { loadChecks, type PreflightCheck } from "./checks.ts";
import { checkOutput, type Occasion } from "./directions.ts";
import type { Phrase } from "../../core/wake_phrases.ts";
import { type CheckResult, runChecks } from "./preflight.ts";
import { roomFor } from "./room.ts";
import { blockers, describeChecks, whatToFix } from "./status.ts";
import { fingerprintOf } from "./tiers.ts";
import { planWake } from "./wake.ts";
import { type Woken, WOKEN_MARK } from "./woken.ts";
import { areJobsSuspended } from "../../state/jobs.ts";

// One call can stand for a start, a phrase and a standing hold at once; the checks still run only once.
const checksRun = (): { results?: Promise<CheckResult[]> } => ({});

function runOnce(scene: Scene, checks: PreflightCheck[]): Promise<CheckResult[]> {
  // A host may tell of a compaction only at a tool call, where checks would fail for want of permission.
  if (!isPermitted("run") || areJobsSuspended()) return Promise.resolve([]);
  return scene.once(checksRun).results ??= runChecks(checks);
}

/** Undefined when the phrase turns out to be an ordinary prompt. */
export async function wakeReaction(scene: Scene, occasion: Occasion, phrase?: Phrase): Promise<Reaction | undefined> {
  const { home, config, project, conversation, marks, slot, call } = scene;
  const planFor = (names?: string[]) => planWake({ home, config, project, conversation, occasion, names });
  let plan = await planFor(phrase?.names);
  if (phrase?.hasRequest) {
    // The agent is to go on with the request, and most of its words name no file.
    occasion = "unasked";
    plan = await planFor(phrase.names.filter((name) => !plan.unmatched.includes(name)));
  }
  if (phrase?.doubtful.some((name) => plan.unmatched.includes(name))) return undefined;
  return {
    access: plan.access,
    async run(earlier): Promise<Outcome> {
      const room = roomFor(slot, earlier, occasion);
      // A start or a compaction begins a new context, and so does every request on a host that forgets.
      const isSameContext = phrase && !call.forgetsContext && call.events.every(({ kind }) => kind === "prompt");
      const told = {
        tiers: isSameContext && marks.get<Woken>(WOKEN_MARK)?.inContext || [],
        thread: earlier.some(({ part }) => part === "thread") || Boolean(isSameContext && marks.has(THREAD_TOLD)),
      };
      const { sections, status, blocked, report } = await plan.run({
        ...room,
        told,
        runChecks: (it) => runOnce(scene, it),
      });
      // A host drops the context of a prompt that it refuses.
      const isRefused = blocked && call.events.some(({ kind }) => kind === "prompt");
      const loaded = report.files.filter(({ state }) => state === "loaded").map(fingerprintOf);
      const woken: Woken = isRefused
        ? { inContext: told.tiers, owed: report.names }
        : { inContext: [...new Set([...told.tiers, ...loaded])] };
      await swallow(home, "wake", () => marks.set(WOKEN_MARK, woken));
      return {
        sections,
        notices: occasion === "asked" ? [] : [status],
        // A refused prompt shows the user nothing but the hold, so the hold carries the status block.
        hold: blocked ? holdFor(report.checks, occasion === "asked" ? status : undefined) : undefined,
      };
    },
  };
}

/** Runs the checks again, and once they pass delivers what the hold kept back. */
export async function recheckReaction(scene: Scene): Promise<Reaction> {
  const { checks } = await loadChecks(scene.home);
  const owed = scene.marks.get<Woken>(WOKEN_MARK)?.owed;
  const wake = owed && await wakeReaction(scene, "unasked", { names: owed, doubtful: [] });
  return {
    access: { ...wake?.access, run: true },
    async run(earlier) {
      const isWaking = scene.once(checksRun).results !== undefined;
      const results = await runOnce(scene, checks);
      if (blockers({ checks: results }).length > 0) return { hold: holdFor(results) };
      if (isWaking) return {};
      const lifted = `Rouse: the hold is lifted. Pre-flight checks: ${describeChecks({ checks: results })}`;
      const { sections = checkOutput(results), notices = [] } = await wake?.run(earlier) ?? {};
      const heading = "[Rouse] The required pre-flight checks pass now, and the hold is lifted.";
      return { sections: [{ part: "briefing", heading, body: "" }, ...sections], notices: [lifted, ...notices] };
    },
  };
}

// It names no file to repair: an agent that may edit the list of checks would simply remove the failing one.
function holdFor(checks: CheckResult[], status?: string): Hold {
  const failed = blockers({ checks });
  return {
    cause: `pre-flight:${failed.map(({ name }) => name).join(",")}`,
    message: `\n${status ?? [...failed.map(({ line }) => line), whatToFix({ checks })].join("\n")}`,
  };
}
