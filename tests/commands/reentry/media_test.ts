import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { posixCommand } from "../../../src/platform/quote.ts";
import { widthOf, wrap } from "../../../src/platform/wrap.ts";
import { CHROMIUM, withPage } from "../../support/browser.ts";
import { labTest, runProcess } from "../../support/lab.ts";
import { labTestWith, program } from "../../support/programs.ts";
import { output, pastThread, scenario, workOn } from "../../support/threads.ts";

const MARKUP =
  `Show <img src=x.png onerror="document.title='ran'"></style><script>document.title='ran'</script> as text`;
const AWKWARD = [
  { user: `${MARKUP} \x1b[2J\x1b]0;title\x07\x9b31m\u202e in the [[volm 0]] report` },
  ...Array.from({ length: 9 }, (_, at) => ({ edit: `src/${"deep/".repeat(at * 3)}part${at}.ts` })),
  { plan: [{ step: "日本語の長い説明を折り返す".repeat(8), status: "pending" }] },
  { run: `make ${"x".repeat(200)}`, output: `error: \x1b[31m${"y".repeat(300)}`, exit: 2 },
  { say: "It is written up at https://example.com/a/b.\nNext action: nothing at all" },
];
// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]/;

Deno.test("wrapping keeps every character and fills no line beyond its width", async () => {
  const words = fc.array(fc.constantFrom("a", "word", " ", "漢字", "🌱", "e\u0301", "x".repeat(30)));
  const holds = fc.property(words, fc.integer({ min: 2, max: 40 }), (parts, width) => {
    const text = parts.join("").trim();
    const lines = wrap(text, width);
    assertEquals(lines.join("").replaceAll(" ", ""), text.normalize().replaceAll(" ", ""));
    assert(lines.every((line) => widthOf(line) <= width));
  });
  await fc.assert(holds, { seed: 6 });
  assertEquals(["ab", "漢字", "🌱", "e\u0301"].map(widthOf), [2, 4, 2, 1]);
});

labTest("text fits its width, and a transcript can neither drive the screen nor add an action", async (lab) => {
  await pastThread(lab, AWKWARD, { branch: "fix/\x1b[2Jscreen" });
  const text = await output(lab, ["reentry", "--depth", "full"], { env: { COLUMNS: "44" } });
  assertEquals(text.split("\n").filter((line) => widthOf(line) > 44), []);
  assertEquals(text.split("Next action:").length, 2);
  for (const said of [text, await output(lab, ["reentry", "--json"]), await output(lab, ["sessions"])]) {
    assert(!CONTROL.test(said), said);
  }
  await output(lab, ["reentry", "--out", "saved.txt"]);
  assertEquals(lab.read("project/saved.txt"), await output(lab, ["reentry"]));
});

labTestWith(
  program("python3"),
  "a terminal gets colour unless NO_COLOR is set, and lines of its width",
  async (lab, python) => {
    await pastThread(lab, AWKWARD);
    const inTerminal = async (env) => {
      const shell = `stty cols 50 rows 24; ${posixCommand([lab.binary, "reentry"])}`;
      const argv = [python, "-c", "import pty, sys; pty.spawn(['sh', '-c', sys.argv[1]])", shell];
      return (await runProcess(argv, { cwd: lab.project, env: { ...lab.env, ...env } })).stdout.replaceAll("\r", "");
    };
    assertStringIncludes(await inTerminal({}), "🌱 \x1b[1m");
    const plain = await inTerminal({ NO_COLOR: "1" });
    assert(!CONTROL.test(plain), plain);
    assertEquals(Math.max(...plain.split("\n").map(widthOf)), 50);
  },
);

labTestWith(
  program(...CHROMIUM),
  "the page needs no network, keeps text as text, and suits keyboard, phone and dark",
  async (lab, chromium) => {
    await pastThread(lab, AWKWARD);
    const path = await output(lab, ["reentry", "--media", "graphic"], { env: { TMPDIR: lab.root } });
    await withPage(lab, chromium, async (page) => {
      const url = `file://${path.trim()}`;
      const count = (selector) =>
        page.evaluate(`[...document.querySelectorAll("${selector}")].filter((node) => node.checkVisibility()).length`);
      await page.open(url);
      assertStringIncludes(await page.evaluate("document.querySelector('h1').textContent"), MARKUP);
      assertEquals(await page.evaluate("document.querySelectorAll('img, script, link, a').length"), 0);

      const pressEnterOn = async (selector) => {
        for (let tabs = 0; !await page.evaluate(`document.activeElement.matches("${selector}")`); tabs++) {
          assert(tabs < 20, `Tab never reaches ${selector}`);
          await page.press("Tab");
        }
        await page.press("Enter");
      };
      assertEquals(await count(".deliverables .claims li"), 0);
      await pressEnterOn("#objectives > summary");
      assertEquals(await count(".deliverables .claims li"), 7);
      await pressEnterOn(".deliverables .more summary");
      assertEquals(await count(".deliverables .claims li"), 9);
      await pressEnterOn("#ahead > summary");
      await pressEnterOn("#timeline > summary");
      assertEquals(await count("time"), 1);

      await page.resize(320, 640);
      assertEquals(
        await page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"),
        0,
      );
      for (const [scheme, isLight] of [["light", true], ["dark", false]]) {
        await page.prefer(scheme);
        const red = await page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))");
        assertEquals(red > 128, isLight);
      }
      assertEquals(page.requests, [url]);
    });
  },
);

labTestWith(program("espeak-ng"), "espeak-ng saves the script as sound", async (lab) => {
  await pastThread(lab, scenario("open-webhook-retries").steps);
  const env = { PATH: Deno.env.get("PATH") };
  await output(lab, ["reentry", "--media", "audio-voice", "--out", "-x thread.wav"], { env });
  const wave = Deno.readFileSync(lab.path("project/-x thread.wav"));
  assertEquals(new TextDecoder().decode(wave.subarray(8, 12)), "WAVE");
  const seconds = wave.length / new DataView(wave.buffer).getUint32(28, true);
  assert(seconds > 20 && seconds < 180, `${seconds} s`);
});

labTest("a configured speech command gets a script for the ear on its input", async (lab) => {
  await pastThread(lab, AWKWARD);
  lab.configure({ speech: { command: 'cat > "$ROUSE_SPEECH_OUT"' } });
  await output(lab, ["reentry", "--media", "audio-voice", "--depth", "full", "--out", "script.txt"]);
  const script = lab.read("project/script.txt");
  assertMatch(script, /^This thread began with a request\. Show [^]*a link[^]*\nNext action: [^\n]*\n$/);
  assertEquals(script.match(/[[\]<>`│├🌱🌳]|https:|--expand|deep\/deep/gu), null);
});

labTest("with no speech program, or one that fails, the cause is on stderr and the text on stdout", async (lab) => {
  await pastThread(lab, AWKWARD);
  const text = await output(lab, ["reentry"]);
  const speak = () => lab.rouse(["reentry", "--media", "audio-voice", "--out", "a.wav"], { env: { PATH: "/nowhere" } });
  for (
    const [command, code, cause] of [
      [undefined, 0, "No speech program"],
      ["echo no device >&2; exit 3", 1, "speech.command could not save the sound (no device)"],
      ["echo error: no device >&2", 1, "(error: no device)"],
      ["exit 0", 1, "did not write"],
    ]
  ) {
    lab.configure({ speech: { command } });
    const done = await speak();
    assertEquals([done.code, done.stdout, lab.exists("project/a.wav")], [code, text, false]);
    assertStringIncludes(done.stderr, cause);
  }
});

labTest("with an explicit depth the page holds nothing deeper", async (lab) => {
  await pastThread(lab, workOn("Add a CSV export of orders to the admin page"));
  const layers = async (...args) =>
    (await output(lab, ["reentry", "--media", "graphic", "--out", "-", ...args])).match(/(?<=class="layer" id=")\w+/g);
  assertEquals(await layers("--depth", "L1"), ["state"]);
  assertEquals((await layers()).slice(0, 2), ["state", "objectives"]);
});
