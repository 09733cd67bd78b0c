import { assert, assertEquals } from "@std/assert";
import { STORY, STORY_SESSION } from "../../src/commands/demo/story.ts";
import { sampleTranscript } from "../../src/hosts/claude-code/sample.ts";
import { dirname, join } from "../../src/platform/path.ts";
import { Conversation } from "../support/conversation.ts";
import { ROOT, runProcess } from "../support/lab.ts";
import { labTestWith, POSIX } from "../support/programs.ts";

const pagesIn = (folder) =>
  Array.from(Deno.readDirSync(join(ROOT, folder)), ({ name }) => `${folder}/${name}`).filter((name) =>
    name.endsWith(".md")
  );
const textOf = (page) => Deno.readTextFileSync(join(ROOT, page));

for (const page of ["README.md", ...pagesIn("docs/guides")]) {
  labTestWith(POSIX, `the commands of ${page} work, in their order`, async (lab) => {
    lab.repository("code/shop");
    await lab.install("claude-code");
    const talk = new Conversation(lab, "claude-code");
    talk.id = STORY_SESSION;
    talk.transcript = join(dirname(talk.transcript), `${talk.id}.jsonl`);
    lab.write(talk.transcript, sampleTranscript(STORY, { session: talk.id, cwd: lab.project, at: Date.now() }));
    await talk.fire("Stop");

    const blocks = Array.from(textOf(page).matchAll(/```sh\n([^`]+)```/g), ([, block]) => block);
    const lines = blocks.join("").split("\n").filter((line) => line.startsWith("rouse "));
    assert(lines.length > 0);
    const env = { ...lab.env, PATH: `${dirname(lab.binary)}:${lab.env.PATH}` };
    for (const line of lines) {
      const { code, stdout, stderr } = await runProcess(["/bin/sh", "-c", line], { cwd: lab.project, env });
      assertEquals(code, line.startsWith("rouse guard") ? 1 : 0, `${line}\n${stdout}${stderr}`);
    }
    await lab.settle();
  });
}

Deno.test("the manual has at most 15,000 words", () => {
  const words = [...pagesIn("docs"), ...pagesIn("docs/guides")].flatMap((page) => textOf(page).split(/\s+/));
  const count = words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
  assert(count <= 15_000, `It has ${count}`);
});
