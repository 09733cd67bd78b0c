import { UsageError } from "../platform/errors.ts";
import { messageOf } from "../platform/text.ts";
import { warn } from "./output.ts";

/** Runs a command, and tells the user of an error that it throws. */
export async function exitCodeOf(run: () => Promise<number | void> | number | void): Promise<number> {
  try {
    return await run() ?? 0;
  } catch (error) {
    warn(`rouse: ${messageOf(error)}`);
    return error instanceof UsageError ? 2 : 1;
  }
}
