// The model-written conversations in fixtures/, as neutral entries or played through the hooks.
import { applyEntry } from "../../src/history/fold/fold.ts";
import { emptyFold } from "../../src/history/fold/types.ts";
import { outlineOf } from "../../src/history/outline.ts";
import { renderThread } from "../../src/history/render.ts";
import { fixture } from "./lab.ts";
import { fillSecrets } from "./secrets.ts";

export interface Scenario {
  name: string;
  branch: string;
  steps: object[];
  expect: { kind: string; text: string }[];
  forbid: { kind: string; text: string }[];
}

export function loadScenarios(): Scenario[] {
  return Array.from(Deno.readDirSync(fixture("scenarios")), ({ name }) => name).filter((name) => name.endsWith(".json"))
    .sort().map((name) => {
      const fill = (_, value) => typeof value === "string" ? fillSecrets(value) : value;
      return { name: name.slice(0, -5), ...JSON.parse(Deno.readTextFileSync(fixture("scenarios", name)), fill) };
    });
}

export const WORKTREE = "/home/user/project";

/** Steps are `{user}`, `{say}`, `{run, output, exit}`, `{read}`, `{edit}`, `{plan}`, `{compact}` or an entry. */
export function entriesOf(steps) {
  const statuses = { completed: "done", in_progress: "active", pending: "open" };
  return steps.map((step) => {
    if ("user" in step) return { kind: "prompt", text: step.user };
    if ("say" in step) return { kind: "reply", text: step.say };
    if ("run" in step) {
      return { kind: "command", command: step.run, output: step.output ?? "", exitCode: step.exit ?? 0 };
    }
    if ("read" in step) return { kind: "command", command: `cat ${step.read}`, output: "", exitCode: 0 };
    if ("edit" in step) return { kind: "edit", paths: [`${WORKTREE}/${step.edit}`] };
    if ("kind" in step) return step;
    if ("plan" in step) {
      return { kind: "plan", tasks: step.plan.map((task) => ({ text: task.step, status: statuses[task.status] })) };
    }
    return { kind: "compaction" };
  });
}

export function foldOf(steps, afterEach = (_) => {}) {
  const fold = emptyFold();
  entriesOf(steps).forEach((entry, index) => {
    applyEntry(fold, { ...entry, at: index + 1 }, { offset: index });
    afterEach(fold);
  });
  return fold;
}

export async function play(talk, steps) {
  for (const [index, step] of steps.entries()) {
    const next = steps[index + 1] ?? { user: "" };
    if ("user" in step) await talk.user(step.user);
    else if ("say" in step) await talk.say(step.say, "user" in next || "compact" in next);
    else if ("run" in step) talk.ran(step.run, step.output, step.exit);
    else if ("read" in step && talk.claude) talk.toolCall("Read", { file_path: step.read }, "...");
    else if ("read" in step) talk.ran(`sed -n 1,200p ${step.read}`, "...");
    else if ("edit" in step) talk.edited(step.edit);
    else if ("plan" in step) talk.plan(step.plan);
    else await talk.compact();
  }
}

/** Whether a fact's phrase is in the text, apart from case and white space. */
export function holdsPhrase(text, phrase) {
  const plain = (words) => words.toLowerCase().split(/\s+/).join(" ");
  return plain(text).includes(plain(phrase));
}

/** The user describes the trouble, lets the agent look, and only then asks. */
export function twoPromptGoal() {
  const trouble = "Support says that the importer died twice last night and began again from the first row.";
  const wish =
    "What I want is a checkpoint, written after every committed batch, from which another attempt carries on.";
  const steps = [
    ...[{ user: trouble }, { read: "importer.ts" }, { say: "It keeps no position." }],
    ...[{ user: wish }, { edit: "importer.ts" }, { say: "Done." }, { user: "thanks" }, { say: "Welcome." }],
  ];
  return { trouble, wish, steps };
}

/** The thread that these steps leave. */
export function threadOf(steps, budget = 6_000, content = {}) {
  return renderThread({
    outline: outlineOf(foldOf(steps), WORKTREE, budget, content),
    worktree: WORKTREE,
    ...content,
  }, budget);
}

export function goalIn(steps) {
  return /^Goal: (.*)/m.exec(threadOf(steps))?.[1];
}
