// Tests that need a program which not every machine has.
import { findOnPath } from "../../src/platform/process.ts";
import { labTest } from "./lab.ts";

/** `body` also gets the path of the first of `names` that is installed. With none, the test is listed as skipped. */
export function labTestWith(names, title, body) {
  const program = names.map(findOnPath).find(Boolean);
  if (program) labTest(title, (lab) => body(lab, program));
  else Deno.test(`${title} (skipped: ${names[0]} is not installed)`, { ignore: true }, () => {});
}
