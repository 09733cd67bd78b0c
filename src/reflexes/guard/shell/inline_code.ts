// The plainest ways in which a Python, JavaScript, Ruby or Perl snippet deletes a tree or calls the shell.
import { readScript, type Run, type ShellContext } from "./state.ts";

export function followInlineCode(code: string, context: ShellContext, run: Run): void {
  const home = context.shell.get("HOME");
  for (const { groups = {} } of code.matchAll(calls())) {
    const path = groups.home ? home : groups.tilde?.slice(1, -1).replace(/^~/, () => home) ?? groups.path?.slice(1, -1);
    if (path) run(["rm", "-r", "--", path], context);
    if (groups.script) readScript("posix", groups.script.slice(1, -1), { ...context, shell: context.shell.child() });
  }
}

function calls(): RegExp {
  const string = String.raw`'[^'\n]{0,999}'|"[^"\n]{0,999}"`;
  const home = String
    .raw`(?:pathlib\.)?Path\.home\(\)|(?:os|require\(.os.\))\.homedir\(\)|process\.env\.HOME|Dir\.home`;
  // Strings and comments are matched too, so that a call which is only quoted is stepped over.
  const skipped = String.raw`'''[^]*?(?:'''|$)|"""[^]*?(?:"""|$)|\\.|(?:#|//).*|` +
    ["'", '"', "`"].map((quote) => String.raw`${quote}(?:[^${quote}\\]|\\[^])*${quote}?`).join("|");
  return new RegExp(
    String.raw`\b(?:system|execSync)\((?<script>${string})[,)]|` +
      String
        .raw`\b(?:rmtree|rmSync|rm_rf)\((?:(?<path>${string})|(?:os\.path\.)?expanduser\((?<tilde>${string})\)|(?<home>${home}))[,)]|` +
      skipped,
    "g",
  );
}
