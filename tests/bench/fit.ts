// Fits the weights of src/thread/weights.ts to fixtures/recall by logistic regression, and prints them.
import { weighed } from "../../src/history/fold/digest.ts";
import { renderThread } from "../../src/history/render.ts";
import { AGENT_WEIGHTS, USER_WEIGHTS } from "../../src/history/fold/weights.ts";
import { foldOf, holdsPhrase, loadScenarios, type Scenario, WORKTREE } from "../support/scenarios.ts";

interface Sample {
  scenario: Scenario;
  signs: number[];
  /** What the sentence gets whatever the weights are. */
  bonus: number;
  needed: boolean;
}

const TABLES: Record<string, number>[] = [USER_WEIGHTS, AGENT_WEIGHTS];
const SIGNS = TABLES.flatMap((table) => Object.keys(table).map((name) => ({ table, name })));
/** Pulls each weight but the bases towards 0, so that a sign must earn its place. */
const PENALTY = 0.4;
const FOLDS = 5;
const SMALL_BUDGET = 2_000;

export function benchFit(): void {
  const scenarios = loadScenarios("recall");
  const inUse = SIGNS.map(({ table, name }) => table[name]!);
  const samples = scenarios.flatMap(samplesOf);
  const facts = scenarios.flatMap(({ expect }) => expect).length;
  let found = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const unseen = scenarios.filter((_, index) => index % FOLDS === fold);
    use(fit(samples.filter(({ scenario }) => !unseen.includes(scenario))));
    found += factsFound(unseen);
  }
  console.log(`${scenarios.length} scenarios, ${samples.length} sentences, ${SMALL_BUDGET} characters`);
  console.log(`Recall on scenarios left out of the fit (${FOLDS} folds): ${found}/${facts}`);
  use(inUse);
  console.log(`Recall with the weights in use: ${factsFound(scenarios)}/${facts}`);
  use(fit(samples).map((weight) => Math.round(weight * 10) / 10));
  console.log(`Recall with the weights below: ${factsFound(scenarios)}/${facts}\n${JSON.stringify(TABLES)}`);
}

function use(weights: number[]): void {
  SIGNS.forEach(({ table, name }, index) => table[name] = weights[index]!);
}

function factsFound(scenarios: Scenario[]): number {
  return scenarios.flatMap(({ steps, expect }) => {
    const text = renderThread({ fold: foldOf(steps), worktree: WORKTREE }, SMALL_BUDGET);
    return expect.filter((fact) => holdsPhrase(text, fact.text));
  }).length;
}

// A weight is linear in the signs, so folding with a single weight set to 1 reads off that sign.
function samplesOf(scenario: Scenario): Sample[] {
  const [plain, ...single] = [-1, ...SIGNS.keys()].map((chosen) => {
    use(SIGNS.map((_, index) => Number(index === chosen)));
    // A long conversation is thinned as it is folded, so its sentences are collected on the way.
    const seen = new Map<string, number>();
    const note = ({ passages }) => passages.forEach(({ text, weight }) => seen.set(text, weight));
    note(weighed(foldOf(scenario.steps, note)));
    return seen;
  });
  // The goal and the end of the last reply are shown whatever they weigh, so they teach nothing.
  return Array.from(plain!, ([text, bonus]) => ({
    scenario,
    bonus,
    signs: single.map((weights) => Math.max(0, Math.min(1, (weights.get(text) ?? bonus) - bonus))),
    needed: scenario.expect.some((fact) => fact.kind !== "file" && holdsPhrase(text, fact.text)),
  })).filter(({ signs }) => signs.some((value, index) => SIGNS[index]!.name === "base" && value > 0.99));
}

// Newton's method, one weight at a time.
function fit(samples: Sample[]): number[] {
  const weights = SIGNS.map(() => 0);
  const odds = samples.map(({ bonus }) => bonus);
  for (let round = 0; round < 300; round++) {
    SIGNS.forEach(({ name }, sign) => {
      const penalty = name === "base" ? 0.001 : PENALTY;
      let [slope, curvature] = [penalty * weights[sign]!, penalty];
      samples.forEach(({ signs, needed }, index) => {
        const value = signs[sign]!;
        if (value === 0) return;
        const chance = 1 / (1 + Math.exp(-odds[index]!));
        slope += (chance - Number(needed)) * value;
        curvature += chance * (1 - chance) * value * value;
      });
      const step = Math.max(-1, Math.min(1, -slope / curvature));
      weights[sign]! += step;
      samples.forEach(({ signs }, index) => odds[index]! += step * signs[sign]!);
    });
  }
  return weights;
}
