import type { Invocation } from "../invocation.ts";
import type { RuleContext } from "./rule.ts";

/** Keeps the cost linear on a line that expands to thousands of commands. */
const MOST = 64;

/** What the line has started shortly before this. */
export function earlierThan(invocation: Invocation, { invocations }: RuleContext): Invocation[] {
  const index = invocations.indexOf(invocation);
  return invocations.slice(Math.max(0, index - MOST), index);
}
