// Claude Code transcripts of invented words, in the proportions of real ones. The same on every run.
import { seeded } from "../stress/support.ts";

const PROJECTS = 12;
const VOCABULARY = 60_000;
const COMMON = "the to and of a in is that for it with on this we not be".split(" ");

/** Returns the projects' folders, and for each some prompts of it. */
export function writeCorpus(lab, bytes) {
  const random = seeded();
  const below = (count) => Math.floor(random() * count);
  const syllable = () => "bcdfghklmnprstvz"[below(16)] + "aeiou"[below(5)] + (random() < 0.4 ? "nrstl"[below(5)] : "");
  const words = Array.from({ length: VOCABULARY }, () => Array.from({ length: 2 + below(2) }, syllable).join(""));
  // Zipf's law: the nth word comes with a chance of about 1/n.
  const word = () => words[Math.floor(10 * (VOCABULARY / 10) ** random()) - 10];
  const name = () => word() + word().replace(/^./, (letter) => letter.toUpperCase());
  const token = () => random() < 0.4 ? COMMON[below(COMMON.length)] : random() < 0.06 ? name() : word();
  const prose = (sentences) =>
    Array.from({ length: sentences }, () => `${Array.from({ length: 6 + below(12) }, token).join(" ")}.`).join(" ");
  const code = Array.from({ length: 40_000 }, () => `  const ${name()} = ${word()}("${word()}", ${below(99)});\n`).join(
    "",
  );
  const listing = (length) => code.substr(below(code.length - 20_000), length);
  const id = () => "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => below(16).toString(16));

  const projects = Array.from(
    { length: PROJECTS },
    (_, number) => ({ root: lab.repository(`p${number}`), prompts: [] }),
  );
  for (let written = 0, count = 0; written < bytes; count++) {
    const { root: cwd, prompts } = projects[count % PROJECTS];
    const [sessionId, lines] = [id(), []];
    const files = Array.from({ length: 16 }, () => `${cwd}/src/${word()}/${word()}.ts`);
    let [parentUuid, at, size] = [null, Date.UTC(2026, 0) + count * 3_600_000, 0];
    const record = (role, content, more) => {
      const envelope = { parentUuid, isSidechain: false, userType: "external", cwd, sessionId, gitBranch: "main" };
      const own = { type: role, message: { role, content }, uuid: parentUuid = id(), timestamp: new Date(at += 5_000) };
      size += lines[lines.push(`${JSON.stringify({ ...envelope, ...own, ...more })}\n`) - 1].length;
    };
    const call = (tool, input, content, failed = false) => {
      const use = `toolu_${lines.length}`;
      record("assistant", [{ type: "tool_use", id: use, name: tool, input }]);
      const result = { type: "tool_result", tool_use_id: use, content, is_error: failed };
      record("user", [result], { toolUseResult: { stdout: content } });
    };
    const wanted = 400_000 * Math.exp(1.2 * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()));
    while (size < Math.min(wanted, 30e6)) {
      prompts.push(prose(1 + below(4)));
      record("user", prompts.at(-1));
      for (let step = 2 + below(12); step > 0; step--) {
        const [file_path, kind] = [files[below(files.length)], random()];
        if (random() < 0.3) record("assistant", [{ type: "thinking", thinking: prose(4), signature: listing(600) }]);
        if (random() < 0.5) record("assistant", [{ type: "text", text: prose(1 + below(2)) }]);
        if (kind < 0.45) call("Read", { file_path }, listing(below(5_000)));
        else if (kind < 0.7) {
          call("Edit", { file_path, old_string: listing(200), new_string: listing(400) }, "Updated.");
        } else if (kind < 0.93) call("Bash", { command: `pnpm test ${file_path}` }, `${listing(800)}\n7 passed`);
        else {
          const error = `Exit code 1\n${listing(800)}\nError: ${name()} ${prose(1)}\n1 failed`;
          call("Bash", { command: `pnpm test ${file_path}` }, error, true);
        }
      }
      record("assistant", [{ type: "text", text: prose(2 + below(12)) }]);
    }
    lab.write(`.claude/projects/${cwd.replace(/[^A-Za-z0-9]/g, "-")}/${sessionId}.jsonl`, lines.join(""));
    written += size;
  }
  return projects;
}
