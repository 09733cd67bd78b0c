// Draws the README's picture: what `rouse status` and `rouse search` print for made-up projects.
import { Sandbox } from "../../src/commands/demo/sandbox.ts";
import {
  ask,
  edit,
  say,
  STORY,
  STORY_BRANCH,
  STORY_QUESTION,
  STORY_RULES,
  STORY_SESSION,
} from "../../src/commands/demo/story.ts";
import { makeTemporaryFolder, remove, writeAtomically } from "../../src/platform/files.ts";
import { join } from "../../src/platform/path.ts";
import { DAY, HOUR } from "../../src/platform/system.ts";
import { BINARY, ROOT } from "./compile.ts";

const [CHARACTER, LINE, MARGIN] = [8.45, 20, 18];
const OTHER_WORK = [
  [
    "api",
    "rate-limits",
    DAY,
    "Limit each API key to 100 requests a minute.",
    "Should a burst get 429, or wait in a queue?",
  ],
  [
    "site",
    "main",
    3 * DAY,
    "Move the pricing page to the new layout.",
    "The plans are moved. I will do the comparison table.",
  ],
] as const;

async function session(sandbox: Sandbox): Promise<string[]> {
  const shop = sandbox.addRepository("shop", STORY_BRANCH, STORY_RULES);
  await sandbox.converse(STORY_SESSION, shop, STORY_BRANCH, STORY, 2 * HOUR);
  for (const [name, branch, ago, prompt, reply] of OTHER_WORK) {
    const folder = sandbox.addRepository(name, branch, STORY_RULES);
    await sandbox.converse(crypto.randomUUID(), folder, branch, [ask(prompt), edit("src/main.ts"), say(reply)], ago);
  }
  const lines: string[] = [];
  for (const args of [["status"], ["search", STORY_QUESTION]]) {
    lines.push(
      `$ rouse ${args.join(" ")}`,
      ...(await sandbox.rouse(args, shop)).replaceAll(BINARY, "rouse").split("\n"),
      "",
    );
  }
  return lines.slice(0, -1);
}

function svgOf(lines: string[]): string {
  const width = Math.ceil(Math.max(...lines.map(({ length }) => length)) * CHARACTER) + 2 * MARGIN;
  const texts = lines.map((line, index) => {
    const colour = line.startsWith("$ ") ? "#7ee787" : line.startsWith(" ") ? "#b1bac4" : "#f0f6fc";
    const text = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<text x="${MARGIN}" y="${MARGIN + 14 + index * LINE}" fill="${colour}" xml:space="preserve">${text}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${
    lines.length * LINE + 2 * MARGIN
  }" width="${width}"
font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14">
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${texts.join("\n")}
</svg>
`;
}

const home = makeTemporaryFolder("rouse-picture-");
try {
  writeAtomically(
    join(ROOT, "docs", "images", "terminal.svg"),
    svgOf(await session(new Sandbox(home, [BINARY]))),
    0o644,
  );
} finally {
  remove(home);
}
