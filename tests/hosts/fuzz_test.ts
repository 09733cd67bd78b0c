// Whatever a host sends or writes, its adapter and its transcript reader neither throw nor hang. The inputs are real
// payloads and records with parts swapped for arbitrary JSON, since pure noise would never get past the first field.
import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { detectHost, HOSTS } from "../../src/hosts/table.ts";
import { applyEntry } from "../../src/history/fold/fold.ts";
import { emptyFold } from "../../src/history/fold/types.ts";
import { fixture } from "../support/lab.ts";

const RUNS = { seed: 7, numRuns: 600 };
const ANSWERS = [
  {},
  { context: "[Rouse] é", notice: "n" },
  { stop: "s", context: "c" },
  { verdict: { decision: "ask", reason: "r" } },
  { model: "m" },
];

// This host's reader looks up a session's folder on disk, which must not be in the real home.
Deno.env.set("GEMINI_CLI_HOME", fixture("no-such-home"));

const EXTRA_PAYLOADS = {
  openclaw: ["prompt", "tool", "reply", "reset"].map((event) => {
    const tool = { name: "exec", params: { command: "ls", workdir: "src" } };
    const messages = [
      { role: "user", text: "Go", at: 1 },
      { role: "tool", tool, text: "a", exitCode: 0 },
      { role: "tool", tool: { name: "apply_patch", params: { input: "*** Add File: a" } } },
      { role: "subagent", task: "Look", text: "Found" },
    ];
    return { event, session: "s", cwd: "/project", restore: "fresh", text: "Go", tool, messages };
  }),
};

function samples(host, pattern) {
  const names = Array.from(Deno.readDirSync(fixture("hosts", host)), ({ name }) => name).sort();
  return names.filter((name) => pattern.test(name)).map((name) => {
    const text = Deno.readTextFileSync(fixture("hosts", host, name));
    return (name.endsWith("l") ? text.trim().split("\n") : [text]).map((line) => JSON.parse(line));
  });
}

function pathsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])]);
}

const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.string({ unit: "binary" }),
  fc.constantFrom(null, "", [], [null], {}, { toString: 0, valueOf: 0 }, "__proto__", "constructor", "\ud83d", -1),
);

function damage(sample, edits) {
  const copy = structuredClone(sample);
  for (const [pick, value] of edits) {
    const paths = pathsIn(copy);
    const path = paths[pick % paths.length];
    path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = structuredClone(value);
  }
  return JSON.parse(JSON.stringify(copy));
}

const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), junk), { maxLength: 3 });

/** What makes a careless pattern or loop quadratic: minutes at this length, where a linear one takes none. */
const HOSTILE = ["<", " ", "\n", "<hook_context>", "<USER_REQUEST>", "[Rouse", "/projects/", "*** Add File: ", "a/"]
  .map((unit) => unit.repeat(300_000 / unit.length));

function withEveryText(value, text) {
  const isKept = (key) => /^(?:type|role|name|status|event|tool_name|hook_event_name|hookEventName)$/.test(key);
  return JSON.parse(JSON.stringify(value), (key, inner) => typeof inner === "string" && !isKept(key) ? text : inner);
}

function fold(entries, state) {
  for (const entry of entries) applyEntry(state, entry, { offset: 0 });
}

for (const host of HOSTS) {
  const { adapter } = await host.load();
  const payloads = EXTRA_PAYLOADS[host.name] ?? samples(host.name, /\.json$/).flat();

  Deno.test(`${host.name}: no payload makes the adapter throw or print other than one JSON object`, async () => {
    let decoded = 0;
    const exercise = (payload) => {
      for (const row of HOSTS) row.recognises?.(payload);
      const call = adapter.decode(payload);
      if (!call) return;
      decoded++;
      assertEquals([typeof call.session, typeof call.cwd], ["string", "string"]);
      fold(call.entries ?? [], emptyFold());
      for (const answer of ANSWERS) assert(/^\{.*\}$/s.test(adapter.encode(answer, call, payload) ?? "{}"));
    };
    await fc.assert(
      fc.property(fc.constantFrom(...payloads), edits, (sample, edits) => exercise(damage(sample, edits))),
      RUNS,
    );
    assert(decoded > RUNS.numRuns / 3, `Only ${decoded} payloads got past decoding`);
    for (const text of HOSTILE) for (const payload of payloads) adapter.decode(withEveryText(payload, text));
  });

  if (!host.recognises) continue;
  Deno.test(`${host.name}: its payloads tell their host, for entries that name none`, () => {
    for (const payload of payloads.filter((payload) => adapter.decode(payload))) {
      assertEquals(detectHost(payload).name, host.name);
    }
  });
}

for (const host of HOSTS.filter(({ transcripts }) => transcripts)) {
  const { transcripts, records: format } = await host.transcripts();
  const files = samples(host.name, /^transcript.*\.jsonl$/);

  Deno.test(`${host.name}: no record makes the transcript reader throw`, async () => {
    let read = 0;
    const exercise = (records, at, edits) => {
      const [memo, state] = [{}, emptyFold()];
      // A few lines on either side, so that a result meets its call.
      for (const record of records.slice(Math.max(0, at % records.length - 4)).slice(0, 8)) {
        const damaged = damage(record, edits);
        transcripts.recognises(damaged);
        const entries = format.entriesOf(damaged, memo, { offset: 0 });
        read += entries.length;
        fold(entries, state);
      }
    };
    await fc.assert(fc.property(fc.constantFrom(...files), fc.noBias(fc.nat()), edits, exercise), RUNS);
    assert(read > RUNS.numRuns / 3, `Only ${read} entries were read`);
    for (const text of HOSTILE) {
      transcripts.sessionOf(text);
      for (const record of files[0]) {
        fold(format.entriesOf(withEveryText(record, text), {}, { offset: 0 }), emptyFold());
      }
    }
  });
}
