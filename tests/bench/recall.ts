// The thread on real conversations: each is cut where fixtures/recall says, and played through the installed hooks.
// The transcripts are other people's. Their commands are data, and nothing of them is printed.
import { dirname, isWithin, join, resolve } from "../../src/platform/path.ts";
import { Conversation } from "../support/conversation.ts";
import { fixture, Lab } from "../support/lab.ts";

const SETS = ["development", "further", "held-out"];
const BUDGETS = [6_000, 2_000];
const MOMENTS = { "after a compaction": afterCompaction, "in the other agent": inOtherAgent };

export async function benchRecall(folder, sets) {
  console.log("| Cuts | Moment | Budget | Facts back | Goal right | Misleading |\n|---|---|---|---|---|---|");
  for (const set of sets.length > 0 ? sets : SETS) {
    const cuts = Deno.readTextFileSync(fixture("recall", `${set}.jsonl`)).trim().split("\n").map((line) =>
      JSON.parse(line)
    );
    const rows = new Map();
    for (const cut of cuts) {
      const lines = transcriptOf(folder, cut);
      for (const [row, thread] of await threadsAfter(cut.host, lines)) {
        rows.set(row, [...rows.get(row) ?? [], judge(thread, cut, lines)]);
      }
    }
    for (const [row, results] of rows) {
      const share = (key) => {
        const all = results.flatMap((result) => result[key]);
        const count = all.filter(Boolean).length;
        return `${Math.round(100 * count / all.length)}% (${count}/${all.length})`;
      };
      console.log(`| ${set} (${cuts.length}) | ${row} | ${["facts", "goal", "traps"].map(share).join(" | ")} |`);
    }
  }
}

function transcriptOf(folder, { repository, commit, path, lines }) {
  const name = repository.replace("/", "+");
  for (const clone of [join(folder, name, "repo"), join(folder, name), join(folder, repository)]) {
    const { success, stdout } = new Deno.Command("git", { args: ["-C", clone, "show", `${commit}:${path}`] })
      .outputSync();
    if (success) return new TextDecoder().decode(stdout).split("\n").slice(0, lines);
  }
  throw new Error(`${folder} lacks commit ${commit} of ${repository}. Clone that into ${name} there, with --mirror.`);
}

/** Matching ignores case, runs of white space, `*` and backticks. */
function plain(text) {
  return text.replace(/[*`]/g, "").toLowerCase().replaceAll("’", "'").trim().split(/\s+/).join(" ");
}

function stringsIn(value) {
  return typeof value === "string"
    ? [value]
    : value && typeof value === "object"
    ? Object.values(value).flatMap(stringsIn)
    : [];
}

// A label is LINE:START:LENGTH, in the plain text of all the strings of that line's record.
function judge(thread, { goal, facts, traps }, lines) {
  const phraseAt = (position) => {
    const [line, start, length] = position.split(":").map(Number);
    return plain(stringsIn(JSON.parse(lines[line - 1])).join("\n")).slice(start, start + length);
  };
  const holds = (text, positions) => positions.some((position) => plain(text).includes(phraseAt(position)));
  const places = {
    goal: /^Goal:.*/m.exec(thread)?.[0] ?? "",
    failing: /^Still failing.*(?:\n .*)*/m.exec(thread)?.[0] ?? "",
  };
  return {
    facts: facts.map((positions) => holds(thread, positions)),
    goal: holds(places.goal, goal),
    traps: traps.map((trap) => holds(places[trap.in] ?? thread, trap.any)),
  };
}

async function threadsAfter(host, lines) {
  const lab = new Lab();
  await lab.install("claude-code", "codex", "--only", "thread");
  const talk = new Conversation(lab, host);
  lab.write(talk.transcript, relocated(lines, lab));
  await talk.fire("Stop");
  const threads = [];
  for (const [moment, contextAt] of Object.entries(MOMENTS)) {
    for (const budget of BUDGETS) {
      lab.configure({ thread: { budget } });
      threads.push([`${moment} | ${budget}`, (await contextAt(talk)).context]);
    }
  }
  await lab.dispose();
  return threads;
}

function afterCompaction(talk) {
  return talk.start("compact");
}

async function inOtherAgent(talk) {
  await talk.end();
  return await new Conversation(talk.lab, talk.claude ? "codex" : "claude-code").start();
}

/** Moves the conversation into the lab's project and its end to now, and makes the files that it edited. */
function relocated(lines, lab) {
  const cwd = JSON.parse(/"cwd": ?("[^"]+")/.exec(lines.join("\n"))[1]);
  const spelled = cwd.split(/[\\/]/).map((name) => RegExp.escape(name)).join("(?:\\\\\\\\|/)+");
  const moved = `${lines.join("\n")}\n`.replace(
    new RegExp(`${spelled}(?![\\w-])((?:(?:\\\\\\\\)+[\\w.-]+)*)`, "gi"),
    (_, rest) => lab.project + rest.replace(/\\+/g, "/"),
  );
  const edits =
    /"(?:file_path|move_path)": ?"([^"]+)"|"([^"]+)": ?\{"(?:type|content)"|\*\*\* (?:Update File|Add File|Move to): ([^\\"]+)/g;
  for (const match of moved.matchAll(edits)) {
    const path = resolve(lab.project, match.slice(1).join(""));
    if (!isWithin(lab.project, dirname(path)) || path.includes("/.git/") || !/\.\w+$/.test(path)) continue;
    Deno.utimeSync(lab.write(path, ""), 1e9, 1e9);
  }
  const stamp = /(?<="timestamp": ?")\d{4}-[^"]+/g;
  const shift = Date.now() - Math.max(...moved.match(stamp).map((time) => Date.parse(time) || 0));
  return moved.replace(stamp, (time) => new Date(Date.parse(time) + shift).toISOString());
}
