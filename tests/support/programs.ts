// The one way to skip a test: name what it needs of the machine.
import { IS_WINDOWS } from "../../src/platform/path.ts";
import { findOnPath } from "../../src/platform/process.ts";
import { labTest } from "./lab.ts";

/** `need` is `{ found, lack }`. The body also gets what was found; without it the test is listed as skipped. */
export function labTestWith({ found, lack }, title, body) {
  if (found) labTest(title, (lab) => body(lab, found));
  else Deno.test.ignore(`${title} (skipped: ${lack})`, () => {});
}

/** The path of the first of these that is installed. */
export function program(...names) {
  return { found: names.map(findOnPath).find(Boolean), lack: `${names[0]} is not installed` };
}

/** For a program that may be installed and still not be allowed. */
export function success([name, ...args]) {
  const { found } = program(name);
  return {
    found: !IS_WINDOWS && found && new Deno.Command(found, { args }).outputSync().success,
    lack: `${name} cannot be used here`,
  };
}

export const POSIX = { found: !IS_WINDOWS, lack: "not on Windows" };
export const LINUX = { found: Deno.build.os === "linux", lack: "only on Linux" };
