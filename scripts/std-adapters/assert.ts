import { deepStrictEqual, match, notDeepStrictEqual, ok } from "node:assert";

export { AssertionError } from "node:assert";

export function assert(value: unknown, message = "Expected a truthy value"): asserts value {
  ok(value, message);
}

export function assertEquals(actual: unknown, expected: unknown, message?: string): void {
  if (message === undefined) deepStrictEqual(actual, expected);
  else deepStrictEqual(actual, expected, message);
}

export function assertNotEquals(actual: unknown, expected: unknown, message = "Expected values to differ"): void {
  notDeepStrictEqual(actual, expected, message);
}

export function assertMatch(actual: string, expected: RegExp, message?: string): void {
  match(actual, expected, message ?? `Expected ${expected} to match: ${actual}`);
}

export function assertNotMatch(actual: string, expected: RegExp, message?: string): void {
  ok(!expected.test(actual), message ?? `Expected ${expected} not to match: ${actual}`);
}

export function assertStringIncludes(actual: string, expected: string, message?: string): void {
  ok(actual.includes(expected), message ?? `Expected ${JSON.stringify(expected)} in: ${actual}`);
}

export function assertThrows(action: () => unknown, kind: new (...args: never[]) => Error = Error, part = ""): Error {
  try {
    action();
  } catch (error) {
    ok(error instanceof kind, `Expected a ${kind.name}, got: ${error}`);
    assertStringIncludes(error.message, part);
    return error;
  }
  throw new Error("Expected the function to throw");
}
