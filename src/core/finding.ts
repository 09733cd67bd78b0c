import type { Finding } from "../reflexes/reviews.ts";
import { messageOf } from "../platform/text.ts";

export function fault(message: string, cure: string): Finding {
  return { level: "fault", message, cure };
}

export function warning(message: string, cure: string): Finding {
  return { level: "warning", message, cure };
}

/** Many entries share one cause, which is told once. */
export function distinct(findings: Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [`${finding.message}\n${finding.cure}`, finding])).values()];
}

/** One file that cannot be read must not cost the rest of the report. */
export async function attempt(what: string, check: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    return [unchecked(what, error)];
  }
}

export function unchecked(what: string, error: unknown): Finding {
  return fault(`${what} could not be checked: ${messageOf(error)}.`, "Repair or remove the file that this names.");
}
