/** Why a check gave no version. Only the key is stored, and only these words are shown. */
export const FAILURES = {
  unreachable: "the server could not be reached, or its certificate is not trusted",
  slow: "no whole answer came within 3 seconds",
  missing: "the server has no such file",
  "no file": "the file is not there, or its drive is not mounted",
  refused: "the server answered with an error",
  redirected: "the server redirected to another host, or too often",
  malformed: "the answer was not just a version number, so it was dropped",
};

export type UpdateFailure = keyof typeof FAILURES;
