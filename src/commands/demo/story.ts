// The made-up conversation that `rouse demo` and `rouse doctor` play.
import type { Entry } from "../../core/entry.ts";

export const STORY_BRANCH = "feat/csv-export";

export const STORY_SESSION = "3f9c1a7e-5b1d-4c0e-9a47-2d6f8e1b7c35";
export const STORY_QUESTION = "why were customers logged out";

export const STORY_RULES = `# Shop
- Money is integer cents, never a float.
- Run \`npm test\` before each commit.
`;

export const STORY_GOAL =
  "Add a CSV export of orders to the admin page, because accounting retypes them by hand every month.";

export const say = (text: string): Entry => ({ kind: "reply", text });
export const ask = (text: string): Entry => ({ kind: "prompt", text });
export const edit = (path: string): Entry => ({ kind: "edit", paths: [path] });
const run = (command: string, exitCode: number, output: string): Entry => ({
  kind: "command",
  command,
  exitCode,
  output,
});

/** Edited paths are relative to the project. */
export const STORY: Entry[] = [
  ask("Customers are logged out when they reach the checkout. Can you find out why?"),
  edit("src/session.ts"),
  run("npm test -- session", 0, ""),
  say("The session cookie was SameSite=Strict, so the return from the payment page dropped it. It is Lax now."),
  ask("commit it"),
  run('git commit -am "Keep the session across the payment redirect"', 0, ""),
  say("Committed."),
  ask(STORY_GOAL),
  edit("src/export.ts"),
  run("npx tsc", 2, "src/export.ts(9,3): error TS2304: Cannot find name 'Order'."),
  edit("src/export.ts"),
  run("npx tsc", 0, ""),
  say("The export is one row per order line, with amounts formatted from cents at the last moment."),
  ask("Their Excel is German, so the separator has to be a semicolon. The orders table stays as it is."),
  edit("src/export.ts"),
  run("node scripts/export-year.js", 134, "FATAL ERROR: Reached heap limit Allocation failed"),
  run("git checkout src/export.ts", 0, ""),
  say("Building the whole file in memory ran out of heap on a full year of orders, so I took that back."),
  ask("ok go on"),
  edit("src/export.ts"),
  edit("test/export.test.ts"),
  say("Rows now stream from a database cursor, 500 at a time."),
  run("npm test -- export", 1, "FAIL test/export.test.ts > refunds\nAssertionError: expected '-4,50' but got '-4,-50'"),
  say("Refunds come out wrong. I will take the absolute value before splitting euros from cents."),
];
